/* The attempts that the site keeps: storing one, and reading its files and results. */
#pragma once

#include "grading/downloads/submitter.h"
#include "grading/judging/class_judge.h"
#include "site/course/course_access.h"

enum { MAX_ATTEMPT_KIB = 10 * 1024 };

typedef struct {
    gint64 work;
    gint64 member;
    gint64 time_ms;
    const Bundle *files;
    const char *token; /* may be NULL */
    bool is_trial;     /* as in StudentWork */

    /* For one from a platform's download: see the table `attempts`. */
    Lateness flagged;
    const char *uploads;
    const char *refusal;
} NewAttempt;

/* A digest of the files' names and contents. */
char *attempt_make_receipt(const Bundle *files);

/* Within a transaction. Returns its id, or 0 on failure. */
gint64 attempt_insert(Site *site, const NewAttempt *attempt, GError **error);

/*
 * Unpacks and stores what the viewer has sent, as of the access's time, and sets `number`. With a
 * `token` under which they have sent the same files before, it only finds that attempt.
 */
bool attempt_hand_in(CourseAccess *access, const Bundle *sent, const char *token, unsigned *number,
                     GError **error);

/* Within a transaction: if the member is now a student, deletes what they handed in as staff. */
bool attempt_drop_trials(const CourseAccess *access, gint64 member, GError **error);

/* Fails with JUDGE_ERROR_INPUT for one whose files could not be read when it came. */
Bundle *attempt_read_files(Site *site, gint64 id, GError **error);

/* The same, for the code that reads a download's attempts. */
AttemptStore attempt_store_of(Site *site);

/*
 * Leaves the verdict NULL if there is none. A verdict that cannot be read any more is given as a
 * judge error, and so can be judged again.
 */
bool attempt_read_result(Site *site, gint64 id, gint64 version, size_t task_index, const Task *task,
                         JudgedAnswer *judged, GError **error);
