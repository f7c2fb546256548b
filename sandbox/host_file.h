/*
 * The one file of the host, besides the roots, that a box's programs may read in place: C++'s
 * precompiled header, which is too large to copy. They reach it through a descriptor, so they need
 * no access to its folder. A read-only mount or Landlock keeps them from changing it. If the file
 * is gone, the box still starts, and the file is absent from the program area.
 */
#pragma once

#include "box_state.h"

/*
 * Sets `host_file_fd`. Call while the host's files are in reach, before the change of root or
 * user.
 */
void host_file_open(BoxState *box);

/* Makes `path`, in the program area, a link to the file. It works in runs that inherit it. */
void host_file_link(const BoxState *box, const char *path);

/* Keeps the descriptor open across the program's execve. Returns false with errno set. */
bool host_file_inherit(const BoxState *box);
