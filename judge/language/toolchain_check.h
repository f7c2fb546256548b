/* Telling a broken toolchain from a wrong program, by trying the language's own `probe`. */
#pragma once

#include "language/compile/compile.h"

/* Builds the language's `probe`, which it must have. Fails as compile_program does. */
Program *toolchain_check_compile_probe(Box *box, const Language *language, bool uncached,
                                       Compilation *compilation, GError **error);

/*
 * After a program's build has failed with `log`: fails with JUDGE_ERROR_SYSTEM if this machine is
 * the cause. Only a success is remembered.
 */
bool toolchain_check_compiler(Box *box, const Language *language, const char *log, GError **error);

/*
 * Fails with JUDGE_ERROR_SYSTEM if the host's limit on memory keeps the runtime from starting with
 * a heap and stack for `memory_mib`. Without such a limit it does nothing.
 */
bool toolchain_check_runtime(Box *box, const Language *language, double memory_mib, GError **error);
