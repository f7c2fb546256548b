/*
 * Answers the held calls that name files, in a box without namespaces. A program can change a path
 * in its memory after the supervisor has read it. So a call goes on to the kernel only where that
 * does no harm: Landlock will check it, or it changes no file. The supervisor makes any other call
 * itself (path_proxy.h).
 *
 * Paths under /tmp and /dev/shm lead into the work area. For that, every call with a path must be
 * held, which would slow all programs. So a Landlock box first holds only the calls that change
 * files, and when one has such a path, the judge repeats the run in a box that holds them all.
 */
#pragma once

#include "box_state.h"

#include <linux/seccomp.h>
#include <sys/types.h>

/* Returns false, with the call unanswered, if the run needs a box that redirects. */
bool path_calls_answer(const BoxState *box, pid_t group, const struct seccomp_notif *call);

/* Call when a run has ended. */
void path_calls_forget(void);
