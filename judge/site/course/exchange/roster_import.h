/* Enrolling the students of a platform's sheet or a plain roster. Nobody is removed. */
#pragma once

#include "site/course/course_access.h"

/* The pages' RosterImport. A dry run does all the same steps, and then undoes them. */
json_t *roster_import_run(const CourseAccess *access, const char *path, bool is_dry_run,
                          GError **error);
