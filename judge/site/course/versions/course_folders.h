/* Assignments from a site's courses/COURSE/ASSIGNMENT/. A folder is read only when it is new. */
#pragma once

#include "site/course/course_access.h"

/* At the start. It makes the courses that are new, and prints what cannot be taken in. */
bool course_folders_take_in_all(Site *site, GError **error);

/* The same for one course. Returns what could not be taken in, as an array of sentences. */
json_t *course_folders_take_in(CourseAccess *access, GError **error);

/* Reads the folder of the access's assignment again. */
bool course_folders_reload(CourseAccess *access, GError **error);
