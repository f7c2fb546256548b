/* An assignment's rubric. Marks refer to its items, so a change to one changes all that use it. */
#pragma once

#include "site/course/course_access.h"

/* Of the pages' RubricItem. */
json_t *rubric_list(const CourseAccess *access, GError **error);

/* `fields` has `text` and `points`, and for the last two the `revision` that the viewer saw. */
bool rubric_add(const CourseAccess *access, const json_t *fields, GError **error);
bool rubric_change(const CourseAccess *access, gint64 id, const json_t *fields, GError **error);
bool rubric_delete(const CourseAccess *access, gint64 id, const json_t *fields, GError **error);

/* The text in quotes, and the points with their sign. Refuses an item of another assignment. */
char *rubric_describe(const CourseAccess *access, gint64 id, GError **error);
