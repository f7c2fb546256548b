/*
 * Which files the supervisor may touch for a program: those that Landlock would let it touch. A
 * file is judged by the name that the kernel gives for an open descriptor, after all links have
 * been followed, and is then used through that descriptor. So the program cannot swap it for
 * another.
 */
#pragma once

#include "cell.h"

#include <sys/types.h>

typedef enum {
    RIGHTS_NONE,
    RIGHTS_READ,
    RIGHTS_WRITE,     /* it may be opened in any way: /dev/null */
    RIGHTS_STREAM,    /* a pipe or a file in memory; only for the process that holds it */
    RIGHTS_WORK_AREA, /* the folder itself: its entries may change */
    RIGHTS_WORK_FILE, /* anything below it: it may be changed in any way */
} Rights;

/* Call once, while the cell has its roots and before the filter is loaded. */
void rights_prepare(const Cell *cell);

/* What the process group of a program may do with the file that `fd` is open on. */
Rights rights_of(const Cell *cell, pid_t group, int fd);

/* Whether the box's folder or a root is in `folder`, under the first name of the path `rest`. */
bool rights_leads_through(const char *folder, const char *rest);

/* What follows `folder` in `path`, which is "" or begins with "/". NULL if it is not within. */
const char *path_within(const char *path, const char *folder);
