/* Students' requests for a regrade, and the answers. */
#pragma once

#include "site/course/course_access.h"

/*
 * Of the pages' Regrade, those without an answer first. `member` may be 0 for all. With
 * `for_staff`, a student's teammates' are among them, and each says who asked and who answered.
 */
json_t *regrades_list(const CourseAccess *access, gint64 member, bool for_staff, GError **error);

bool regrades_ask(const CourseAccess *access, const char *text, GError **error);

/* Refuses one that has an answer. */
bool regrades_answer(const CourseAccess *access, gint64 id, const char *answer, GError **error);
