/*
 * What an assignment.yaml says besides its problems. Its dates and rules are the assignment's first
 * settings; from then on the site's hold. Each call is for a transaction. `warnings` is an array.
 */
#pragma once

#include "site/course/course_access.h"

/* For a new assignment. `title`, unless NULL, replaces the file's. */
bool file_settings_adopt(const CourseAccess *access, const Assignment *given, const char *title,
                         GError **error);

/* Warns where the file differs from the site. */
void file_settings_compare(const CourseAccess *access, const Assignment *given, json_t *warnings);

/* Grants the file's extensions to students who have none, and warns of what it cannot apply. */
bool file_settings_apply_lists(const CourseAccess *access, const Assignment *given,
                               json_t *warnings, GError **error);
