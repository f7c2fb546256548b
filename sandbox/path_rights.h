/*
 * Which files the supervisor may touch for a program: those that Landlock would let it touch. A
 * file is judged by the name that the kernel gives for an open descriptor, after all links have
 * been followed, and is then used through that descriptor. So the program cannot swap it for
 * another.
 */
#pragma once

#include "box_state.h"

#include <sys/types.h>

/* Each includes those above it. */
typedef enum {
    RIGHTS_NONE,
    RIGHTS_READ,
    RIGHTS_WRITE,     /* it may be opened in any way: /dev/null */
    RIGHTS_STREAM,    /* a pipe or a file in memory; only for the process that holds it */
    RIGHTS_WORK_AREA, /* the folder itself: its entries may change */
    RIGHTS_WORK_FILE, /* anything below it: it may be changed in any way */
} PathRights;

/* Call once, while the box has its roots and before the filter is loaded. */
void path_rights_prepare(const BoxState *box);

/* What the process group of a program may do with the file that `fd` is open on. */
PathRights path_rights_of(const BoxState *box, pid_t group, int fd);

/* Whether the box's folder or a root is in `folder`, under the first name of the path `rest`. */
bool path_rights_leads_through(const char *folder, const char *rest);
