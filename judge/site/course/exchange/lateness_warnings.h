/* Telling the teacher whose marks rest on a time that is late, unknown or out of date. */
#pragma once

#include "site/course/marks/course_class.h"

/* Warns in `warned` of stored work that the late policy gives 0, or cannot mark without a time. */
bool lateness_warnings_add(const CourseAccess *access, const ClassList *warned, GError **error);

/*
 * Warns of those whose late penalty would differ with the times and extensions of the class list's
 * sheet. It changes the list's times, so nothing may be marked after it.
 */
void lateness_warnings_compare_sheet(const ClassList *class_list);
