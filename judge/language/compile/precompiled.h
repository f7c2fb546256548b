/*
 * Compiling C++ with the language's `precompiled_header`, which GCC loads in place of parsing it.
 * It is only ever a short cut to the usual result: in any doubt, the usual compiler decides.
 */
#pragma once

#include "language/compile/build_command.h"

/*
 * As build_command_run, if the header fits the source and is in the cache, or is now worth
 * building. Returns false, with `log` unset, if the program must be compiled as usual, for whatever
 * reason. `compiler` is a digest of the toolchain and its command.
 */
bool precompiled_try(const BuildCommand *build_command, const char *compiler, Box *box, char **log);
