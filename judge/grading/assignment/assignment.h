/* What is graded: one problem, or the several of an assignment.yaml with its rules on lateness. */
#pragma once

#include "grading/assignment/task.h"

#define ASSIGNMENT_FILE "assignment.yaml"

enum { MAX_LATE_DAYS = 1000, MAX_GRACE_MINUTES = 1000 * 1000 };

/* Shares are of the marks earned, from 0 to 1. */
typedef struct {
    double flat_share;
    double daily_share;
    double max_days; /* INFINITY if there is no cut-off */
    double grace_seconds;
} LatePolicy;

typedef struct {
    char *title;
    GArray *tasks; /* of Task */
    GTimeZone *zone;
    gint64 due; /* in Unix seconds; 0 if there is none */
    LatePolicy late;
    double hand_points;        /* what the teacher gives by hand, on top of the tasks' points */
    bool best_counts;          /* the best attempt counts, and not the latest */
    char *times_path;          /* may be NULL */
    char *student_groups_path; /* may be NULL */
    Node *document;            /* NULL for a lone problem */
} Assignment;

/*
 * `argument` is an assignment.yaml, a folder that has one, or else a problem. The problems are
 * loaded but not prepared. Fails with JUDGE_ERROR_INPUT.
 */
Assignment *assignment_load(const char *argument, GError **error);
void assignment_free(Assignment *assignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignment, assignment_free)

/* Sets `path` to the file that assignment_load would read, or to NULL for a lone problem. */
bool assignment_find_file(const char *argument, char **path, GError **error);

/* Fails if a file in the folder `submissions`, and so a student's, has been taken for a test. */
bool assignment_check_tests_are_outside(const Assignment *assignment, const char *submissions,
                                        GError **error);

Task *assignment_task(const Assignment *assignment, size_t index);

/* Whether `name`, but for its extension, is that of a task. */
bool assignment_names_file(const Assignment *assignment, const char *name);

/* Whether its mark is that of its only task, and no sum. */
bool assignment_is_one_mark(const Assignment *assignment);

/* INFINITY if there is no bound. */
double assignment_max_score(const Assignment *assignment);

/* Reads a date from the assignment's file, in its time zone. */
bool assignment_read_time(const Assignment *assignment, const Node *node, const char *name,
                          gint64 *time, GError **error);
