/* An assignment as its staff see it. */
#pragma once

#include "site/course/course_access.h"

/* The pages' StaffAssignment, ClassMarks and Marking. */
json_t *staff_pages_assignment(const CourseAccess *access, GError **error);
json_t *staff_pages_marks(const CourseAccess *access, GError **error);
json_t *staff_pages_marking(const CourseAccess *access, gint64 member, GError **error);
