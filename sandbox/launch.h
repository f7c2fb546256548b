/* Starting one program, in its own process group and under its resource limits. */
#pragma once

#include "box_state.h"

#include <sys/types.h>

typedef struct {
    char **arguments; /* the first is the executable's path */
    char **environment;
    int streams[3];
    int input_wait_fd; /* see input_wait.h; -1 for none */
    const Limits *limits;
    bool reads_host_file; /* see host_file.h */
} Launch;

/* Sets what every program inherits. Call once, before the filter is loaded. */
void launch_prepare(void);

/*
 * Returns the child, which the caller must reap, and sets `pidfd`. If the executable could not be
 * started, the child has exited and `start_errno` says why.
 */
pid_t launch_program(const BoxState *box, const Launch *launch, int *pidfd, int *start_errno);

/* Sets the kernel's own limit on the CPU time of `pid`, or of the caller for 0. */
bool launch_limit_cpu(pid_t pid, const Limits *limits);
