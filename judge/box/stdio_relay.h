/*
 * Runs a program on the judge's own standard streams. It gets pipes and copies, never the
 * descriptors themselves, through which it could reach a terminal or change a file.
 */
#pragma once

#include "box/box.h"

/* Ignores the streams of `run`, and ends standard error with a newline. SIGPIPE must be ignored. */
bool stdio_relay_run(Box *box, BoxRun run, BoxResult *result, GError **error);

/* A pipe that a program can open again as /dev/stdin or /dev/stdout, whatever its user. */
bool stdio_relay_make_pipe(int *read_fd, int *write_fd, GError **error);
