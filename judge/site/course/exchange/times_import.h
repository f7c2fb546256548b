/* The times at which a download's work was handed in, from a list or from Moodle's worksheet. */
#pragma once

#include "grading/students/class_list.h"
#include "site/course/course_access.h"

/* {count, warnings}, where `count` is of the attempts that got a time. */
json_t *times_import_run(const CourseAccess *access, const char *path, GError **error);

/* Warns in `warned` of stored work that the late policy gives 0, or cannot mark without a time. */
bool times_import_warn_of_lateness(const CourseAccess *access, const ClassList *warned,
                                   GError **error);
