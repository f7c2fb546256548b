/* Courses and their assignments, as the pages list them. */
#pragma once

#include "site/course/work/student_work.h"

/* The pages' Course. */
json_t *course_view_make(const CourseAccess *access, GError **error);

/* All the viewer's. */
json_t *course_view_list(Site *site, const Member *viewer, gint64 now_ms, GError **error);

/* The pages' ListedAssignment, for one student. It also has the course's own facts. */
json_t *course_view_assignment(const CourseAccess *access, const CourseAssignment *assignment,
                               const StudentWork *work);

/* The same for the viewer, with the counts if they are staff. */
json_t *course_view_own_assignment(const CourseAccess *access, const CourseAssignment *assignment,
                                   GError **error);
