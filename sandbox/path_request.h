/*
 * A waiting call that names files, in one form for all its variants. Its paths are copied out of
 * the program's memory once, and rewritten to mean for the supervisor what they meant for it.
 */
#pragma once

#include "box_state.h"

#include <linux/seccomp.h>
#include <sys/types.h>

typedef enum {
    OPERATION_OPEN,
    OPERATION_STAT,
    OPERATION_STATX,
    OPERATION_ACCESS,
    OPERATION_READLINK,
    OPERATION_CHDIR,
    OPERATION_MKDIR,
    OPERATION_UNLINK,
    OPERATION_RENAME,
    OPERATION_LINK,
    OPERATION_SYMLINK,
    OPERATION_CHMOD,
    OPERATION_UTIMES,
    OPERATION_TRUNCATE,
} PathOperation;

typedef struct {
    pid_t task;
    PathOperation operation;
    int flags;
    uint64_t values[2]; /* the other arguments, in their order */
    int memory;         /* the caller's /proc/PID/mem, or -1 */
    bool is_temporary;  /* a path under /tmp or /dev/shm now leads into the work area */
    bool is_descriptor; /* the first path is exactly one of the caller's descriptors */
    char paths[2][PATH_MAX];
} PathRequest;

/* Call once. */
void path_request_prepare(void);

/*
 * Returns 0, or the errno for paths that cannot be read; the rest is filled in even then. The
 * caller must still check that the call is waiting, and call path_request_close.
 */
int path_request_read(const BoxState *box, const struct seccomp_notif *call, PathRequest *request);
void path_request_close(PathRequest *request);

/*
 * Where an open's last name is a link in the work area, puts its target in the path. That may be a
 * file yet to be made, or a name such as /dev/stdout. What is found there must still be checked.
 */
void path_request_follow_links(const BoxState *box, pid_t group, PathRequest *request);

/* Copy from and to the caller's memory. Each returns false with errno EFAULT. */
bool path_request_fetch(const PathRequest *request, uint64_t address, void *bytes, size_t size);
bool path_request_store(const PathRequest *request, uint64_t address, const void *bytes,
                        size_t size);
