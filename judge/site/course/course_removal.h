/* Deleting courses and assignments, with all the students' work. */
#pragma once

#include "site/course/course_access.h"

/*
 * Deletes the access's assignment or, if it has none, its course. A teacher's own folder for it is
 * moved to courses/.old, or the next start would take it in again.
 */
bool course_removal_remove(const CourseAccess *access, GError **error);

/* At the start: the files that a killed server has left, and that no row refers to. */
void course_removal_remove_leftovers(Site *site);
