/*
 * The one file of the host, besides the roots, that a box's programs may read in place. They reach
 * it through a descriptor, so they need no way into its folder. A read-only mount or Landlock keeps
 * them from changing it. A loan that is gone is no failure: its name then leads nowhere.
 */
#pragma once

#include "cell.h"

/* Sets `loan_fd`, while the host's files are in reach: after the namespaces, before the new uid. */
void loan_take(Cell *cell);

/* Makes `path`, in the program area, lead to the loan in a run that borrows it. */
void loan_name(const Cell *cell, const char *path);

/* In the program's process, before its execve. Returns false with errno set. */
bool loan_hand_over(const Cell *cell);
