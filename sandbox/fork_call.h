/*
 * How a fork server and its copies talk to the box: prctl(FORK_CALL, step). The filter holds the
 * call back, and the box answers it. The kernel has no such option. fork_server.h has the box's
 * side, and judge/box/preload/ the other.
 */
#pragma once

#include <sched.h>
#include <signal.h>

enum { FORK_CALL = 0x4a464f52 };

typedef enum {
    /* By the server. It returns when the box wants a copy, which the server then makes. */
    FORK_STEP_WAIT,
    /*
     * By a new copy. When it returns, the copy has its own streams, process group and limits. The
     * result is a Landlock ruleset that the copy must apply, or 0.
     */
    FORK_STEP_BEGIN,
    /* By the copy, before it reads the program. From then on it is treated as any other. */
    FORK_STEP_READY,
} ForkStep;

/* A copy is the box's own child, so the box reaps and measures it as it does a fresh process. */
#define FORK_CLONE_FLAGS (CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD)

enum { FORK_MAX_THREADS = 64 };
