/* Matching a platform's sheet to an assignment's class. */
#pragma once

#include "site/course/marks/course_class.h"

/*
 * Gives the class list `sheet`, which it takes, and each student their row. Warns of rows and of
 * students that are left over.
 */
bool class_sheet_attach(CourseClass *course_class, Sheet *sheet, GError **error);

/* Warns "LEAD: NAMES", unless there are none. */
void class_sheet_warn(const ClassList *class_list, const char *lead, const GString *names);
