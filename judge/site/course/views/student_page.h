/* An assignment as one student sees it. */
#pragma once

#include "site/course/course_access.h"

/* The pages' StudentAssignment. */
json_t *student_page_make(const CourseAccess *access, gint64 member, GError **error);
