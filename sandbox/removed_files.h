/* Removed files of the work area, which still take space while a process holds them. */
#pragma once

#include "box_state.h"

#include <sys/types.h>

/*
 * Call before `path` is removed or replaced. The size of a file that is only mapped cannot be read
 * through its process, so the box holds on to the file too, until a measure finds that no process
 * does.
 */
void removed_files_remember(const char *path);

/* The bytes that a process group holds, or UINT64_MAX if some process cannot be examined. */
uint64_t removed_files_measure(const BoxState *box, pid_t group);

/* Call when a run has ended. */
void removed_files_forget(void);
