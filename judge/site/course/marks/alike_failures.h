/* Students whose programs fail alike: the same tests, each in the same way. */
#pragma once

#include "site/course/marks/course_class.h"

/* The `alike` of the pages' ClassMarks. The class must be marked. */
json_t *alike_failures_list(const CourseClass *course_class);
