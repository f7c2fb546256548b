/* Handing out unmarked work, so that no two markers are given the same. */
#pragma once

#include "site/course/course_access.h"

/* How long work stays with the marker who was given it. */
#define CLAIM_MS ((gint64)10 * 60 * 1000)

/*
 * {student, left}: the next by name after the student `after`, or from the start if that is 0. The
 * viewer gives up what they were given before.
 */
json_t *next_unmarked_claim(const CourseAccess *access, gint64 after, GError **error);
