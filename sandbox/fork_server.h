/*
 * A box that is set up with `forks` keeps a fork server: a runtime that has started, and has been
 * stopped just before it reads a program. The box's first run starts it. Each later run is a copy
 * of it, which the monitor follows as it does a fresh process.
 *
 * The server never holds a submission or a test, and a program cannot reach it: it is not dumpable,
 * it is in a process group of its own, and in such a box signals stay within a group.
 */
#pragma once

#include "launch.h"

#include <linux/seccomp.h>

/* What became of a call by a server that is starting, or by a copy that is not yet ready. */
typedef enum {
    SETUP_CALL_ORDINARY, /* not answered: the usual policy decides */
    SETUP_CALL_ALLOWED,
    SETUP_CALL_LAST, /* the server is waiting, or the copy is ready */
} SetupCall;

SetupCall fork_server_answer_setup(const BoxState *box, const struct seccomp_notif *call,
                                   pid_t group);

bool fork_server_is_waiting(void);

/* As launch_program, for a copy. Only the streams and the time limit of `launch` are its own. */
pid_t fork_server_copy(const BoxState *box, const Launch *launch, int *pidfd);

/* Ends the server, if there is one. */
void fork_server_stop(void);
