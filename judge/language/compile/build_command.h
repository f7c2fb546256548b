/* One run, in a box, of the command that builds a program: a compiler, or a package's script. */
#pragma once

#include "box/box.h"
#include "language/command.h"
#include "language/libraries.h"

/* The limits of a compiler, where the problem sets none. */
enum { COMPILE_SECONDS = 30, COMPILE_MEMORY_MIB = 2048, COMPILE_LOG_MIB = 8 };

typedef struct {
    Placeholders values; /* for the `compile` command of their language */
    const Bundle *files;
    const char *who;       /* in messages, such as "the compiler" */
    const char *rejection; /* what it did if it exits with an error; NULL to give the status */

    /* Each may be NULL. */
    const Bundle *read_only_files; /* for the program area, beside the host file */
    const char *read_only_id;      /* names those, so that a box which has them keeps them */
    const BoxHostFile *host_file;
    const SearchPaths *search_paths;
    const int *error_fd;      /* gets the whole standard error, which the log then lacks */
    char *const *environment; /* NAME=VALUE, added to the language's own */
    const char *toolchain_id; /* with it, the compiler may be a copy of a fork server */
} BuildCommand;

/*
 * Leaves what it made in the work area, and sets `log` even if it fails. Fails with
 * JUDGE_ERROR_SOURCE, unless the machine is at fault.
 */
bool build_command_run(const BuildCommand *build_command, Box *box, char **log, GError **error);
