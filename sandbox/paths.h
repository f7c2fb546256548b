/*
 * Answers the waiting calls that name files, in a box without namespaces. A call goes on to the
 * kernel only where its path does not matter, because the program may still change that: Landlock
 * will check it, or it only looks. The supervisor makes any other itself (proxy.h).
 *
 * Paths under /tmp and /dev/shm lead into the work area. For that, every call with a path must
 * wait, which would slow all programs. So a Landlock box first holds only the calls that change
 * files, and when one has such a path, the judge repeats the run in a box that holds them all.
 */
#pragma once

#include "cell.h"

#include <linux/seccomp.h>
#include <sys/types.h>

/* Returns false, with the call unanswered, if the run needs a box that redirects. */
bool paths_answer(const Cell *cell, pid_t group, const struct seccomp_notif *call);

/* Call when a run has ended. */
void paths_forget(void);
