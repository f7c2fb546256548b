/* The times at which a download's work was handed in, from a list or from Moodle's worksheet. */
#pragma once

#include "site/course/course_access.h"

/* {count, warnings}, where `count` is of the attempts that got a time. */
json_t *times_import_run(const CourseAccess *access, const char *path, GError **error);
