/* A course's log: who did what, and when, of all that can change a mark. */
#pragma once

#include "site/course/course_access.h"

/*
 * It belongs in the transaction of the change itself. `student` is a member's id, or 0. The entry
 * names the access's assignment, if it has one.
 */
bool course_log_add(const CourseAccess *access, gint64 student, GError **error, const char *format,
                    ...) G_GNUC_PRINTF(4, 5);

/* The latest `count` entries with ids below `before`; either may be 0 for no bound. */
json_t *course_log_list(const CourseAccess *access, gint64 before, int count, GError **error);
