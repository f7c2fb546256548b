/* Each student's marks over all of a course's published assignments, and their sum. */
#pragma once

#include "site/course/course_access.h"

/* The pages' TermTotals. */
json_t *term_totals_view(const CourseAccess *access, GError **error);

/* The same as a spreadsheet. */
GBytes *term_totals_to_csv(const json_t *totals);
