/* The files that `judge grade` writes for a class, made from the site's marks. */
#pragma once

#include "site/course/marks/course_class.h"

/*
 * One of them, by its name in an output folder. The pages in feedback/ and similar/ are as of the
 * last time that any other was asked for, so that the links of the class's page stay right.
 */
GBytes *class_report_read(const CourseAccess *access, const char *name, GError **error);

/* Deletes what is kept of them. */
void class_report_remove(Site *site, gint64 assignment_key);

/* Marks the class, which may have been given a sheet, and writes them all into `folder`. */
bool class_report_write(CourseClass *course_class, const char *folder, GError **error);
