/* The `landlock` isolation: which of the host's files a program may open. */
#pragma once

#include "box_state.h"

#include <sys/types.h>

/* Opens what programs will be allowed. Fails if the kernel has no Landlock. */
void landlock_prepare(const BoxState *box);

/* The rules for one process, which may read only its own part of /proc. -1 with errno set. */
int landlock_make_ruleset(pid_t pid);

/*
 * Confines the calling process, just before its execve. Returns false with errno set. Rules can
 * only be narrowed later, so those of a fork server have all of /proc, for its copies' parts.
 */
bool landlock_restrict(bool is_fork_server);
