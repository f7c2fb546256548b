/*
 * Judging and explaining attempts, through the site's queue. A whole course takes its turns there
 * as one team does, so that it cannot starve a contest. Each call may load the assignment's
 * problems, and so is not for a worker or within a transaction.
 */
#pragma once

#include "site/course/course_access.h"

/*
 * Queues the assignment's attempts that wait, or only those of one work if that is not 0. While the
 * problems cannot be loaded or their solver fails, they go on waiting.
 */
bool attempt_judging_queue_waiting(const CourseAccess *access, gint64 work, GError **error);

/* The same for every course, at the start. */
bool attempt_judging_queue_all(Site *site, GError **error);

/* For workers that have nothing else to do. */
bool attempt_judging_queue_explanation(const CourseAccess *access, gint64 attempt, GError **error);

/* How many attempts wait to be judged on a version; -1 on failure. */
gint64 attempt_judging_count_waiting(const CourseAccess *access, const CourseAssignment *assignment,
                                     gint64 version, GError **error);

/* Judges again what got a judge error. Returns how many attempts had one, or -1. */
gint64 attempt_judging_retry(const CourseAccess *access, GError **error);
