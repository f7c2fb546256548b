/* Corrected tests that wait: whose marks they would change, and accepting or discarding them. */
#pragma once

#include "site/course/course_access.h"

/* The pages' Correction. Refuses if there is none. */
json_t *correction_view(const CourseAccess *access, GError **error);

/* Refuses unless the changes are still those that `digest` was given for. It logs each. */
bool correction_accept(CourseAccess *access, const char *digest, GError **error);

bool correction_discard(CourseAccess *access, GError **error);
