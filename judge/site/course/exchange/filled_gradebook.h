/* A platform's sheet with an assignment's marks filled in. */
#pragma once

#include "site/course/course_access.h"

/* The pages' FilledGradebook. `column` is as for sheet_read. */
json_t *filled_gradebook_make(const CourseAccess *access, const char *path, const char *column,
                              GError **error);
