/* The `landlock` isolation: which of the host's files a program may open. */
#pragma once

#include "box_state.h"

/* Opens what programs will be allowed. Fails if the kernel has no Landlock. */
void landlock_prepare(const BoxState *box);

/* Confines the calling process, just before its execve. Returns false with errno set. */
bool landlock_restrict(void);
