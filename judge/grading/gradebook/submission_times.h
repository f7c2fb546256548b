/* A list of when each student handed in, for the downloads that do not say. */
#pragma once

#include "grading/gradebook/person_directory.h"

typedef struct {
    int person;
    gint64 time; /* in Unix seconds */
} SubmissionTime;

/*
 * Of Submitted. A time is in `zone` unless it names its own. Since such a file is a platform's
 * export, a row about nobody in the directory is passed over. A bad time, or a row about more than
 * one person, fails with JUDGE_ERROR_INPUT, the file and the line.
 */
GArray *submission_times_read(const char *path, const PersonDirectory *directory, GTimeZone *zone,
                              GError **error);
