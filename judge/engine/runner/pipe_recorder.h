/* Keeps the start of what goes through a pipe. A thread passes the bytes on, which adds a delay. */
#pragma once

#include <glib.h>

typedef struct PipeRecorder PipeRecorder;

/*
 * Takes `*write_fd`, and puts there the end of a new pipe that leads to it. Closing the new end
 * closes the old one, once all has been passed on. The caller keeps the old pipe's read end open
 * until then. On failure, `*write_fd` stays.
 */
PipeRecorder *pipe_recorder_start(int *write_fd, size_t most_bytes, GError **error);

/* Frees the recorder, and returns what was written so far, whether or not it was passed on. */
GBytes *pipe_recorder_finish(PipeRecorder *recorder);
