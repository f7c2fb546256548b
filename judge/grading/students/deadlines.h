/* When each student's work was due, and when it was handed in. */
#pragma once

#include "grading/students/class_list.h"

/*
 * Applies the extensions of the assignment and the sheet, and the times from the list at `path`
 * (may be NULL) and the sheet. Those who are marked on one submission get the latest deadline that
 * any of them has.
 */
bool deadlines_read(const ClassList *class_list, const char *path, const PersonDirectory *directory,
                    GError **error);

/* So that the next deadlines_read can correct the times of an earlier one. */
void deadlines_forget_times(const ClassList *class_list);
