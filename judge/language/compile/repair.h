/*
 * Building C and C++ that was written on Windows. No source is changed: a repair is a flag, or a
 * header from repairs/ that is read first. A few are guessed from the source, for what would build
 * and then misbehave. The rest answer the compiler's errors, so they cost other programs nothing.
 */
#pragma once

#include "language/compile/build_command.h"

typedef struct {
    bool lenient;             /* also what beginners write, besides names that Linux has taken */
    char *const *speed_flags; /* those of the builder's flags that can be done without; or NULL */
} RepairOptions;

/* One run of the compiler, with the contract of build_command_run. */
typedef bool RepairCompile(const BuildCommand *build_command, void *context, char **log,
                           GError **error);

/* Calls `compile` until the program builds or no repair is left. The log is that of one call. */
bool repair_build(const BuildCommand *build_command, RepairOptions options, RepairCompile *compile,
                  void *context, char **log, GError **error);

/* Adds all that decides what repair_build makes of a program. */
void repair_add_to_digest(bool lenient, GChecksum *digest);

/* "sum.cpp:12", where the first function ends that `log` says may return nothing; or NULL. */
char *repair_find_missing_return(const char *log);
