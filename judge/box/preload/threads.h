/*
 * A fork copies only the calling thread, and a JVM has a dozen. So the server stops each of the
 * others in a signal handler, which leaves its registers on its stack. A copy has those stacks,
 * and starts a new thread on each, which returns from the handler.
 */
#pragma once

#include <stdbool.h>

/* Waits until the other threads are idle, and stops them for good. Blocks all signals. */
bool threads_stop(void);

/* In a copy: each goes on where it was stopped, and signals are as they were. */
bool threads_restart(void);

/* Where libc keeps the calling thread's id, which the kernel must set in a copy. Or NULL. */
int *threads_own_id_address(void);
