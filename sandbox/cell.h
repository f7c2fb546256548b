/* What one box knows about itself, from set-up until it exits. */
#pragma once

#include "wire.h"

#include <limits.h>

typedef struct {
    WireSetup setup;
    char **roots; /* the host's files and folders that programs may read; NULL-terminated */
    const char *loan_path; /* see loan.h; empty for none */
    int loan_fd;           /* -1 for none */
    char folder[PATH_MAX];
    int program_fd; /* the supervisor's writable way into the program area */
    int work_fd;
    int null_fd;
    int listener;
} Cell;

static inline bool cell_is_private(const Cell *cell)
{
    return cell->setup.isolation == ISOLATION_NAMESPACES;
}
