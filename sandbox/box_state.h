/* What one box knows about itself, from set-up until it exits. */
#pragma once

#include "wire.h"

#include <limits.h>

typedef struct {
    WireSetup setup;
    char **roots; /* the host's files and folders that programs may read; NULL-terminated */
    const char *host_file_path; /* see host_file.h; empty for none */
    int host_file_fd;           /* -1 for none */
    char folder[PATH_MAX];      /* that holds the two areas, as a program sees it */
    int program_fd;             /* writable, unlike the program's own view of that area */
    int work_fd;
    int null_fd;  /* /dev/null */
    int listener; /* on which the calls that the seccomp filter holds back arrive */
} BoxState;

static inline bool box_state_has_namespaces(const BoxState *box)
{
    return box->setup.isolation == ISOLATION_NAMESPACES;
}
