/* Which file locks a program gets. */
#pragma once

#include "box_state.h"

#include <linux/seccomp.h>
#include <sys/types.h>

/* Of one run; starts as zeros. */
typedef struct {
    unsigned ranges;             /* those held at the last count, and every request since */
    unsigned open_file_requests; /* F_OFD_SETLK and F_OFD_SETLKW */
} FileLocks;

/*
 * A lock on a toolchain's file would reach other boxes, so the file must be in the work area. The
 * caller is waiting, and the file cannot change after this check unless another thread shares its
 * descriptors. So a process with threads gets no lock.
 */
bool file_locks_stay_inside(const BoxState *box, pid_t group, const struct seccomp_notif *call);

/* Locked ranges take kernel memory that no sample sees. Returns false if there are too many. */
bool file_locks_have_room(FileLocks *locks, const BoxState *box, pid_t group,
                          const struct seccomp_data *call);
