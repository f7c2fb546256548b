/* Building a C or C++ project with its own Makefile. */
#pragma once

#include "language/compile/compile.h"

/*
 * As compile_program, but runs `make`, and takes the file `made` that it leaves for the program.
 * The request's flags are added to every call of the compiler.
 */
Program *makefile_build(Box *box, const CompileRequest *request, const char *made,
                        Compilation *compilation, GError **error);
