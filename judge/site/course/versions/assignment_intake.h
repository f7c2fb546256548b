/*
 * Taking an assignment's problems into a course. A new assignment is not published yet. One that is
 * there gets them at once if no student has handed in, and otherwise as a correction that waits to
 * be accepted. Each call checks them as `judge grade` would, and leaves the access in the
 * assignment.
 */
#pragma once

#include "site/course/course_access.h"

typedef struct {
    const char *id;
    bool may_replace;
    double points; /* for a problem that comes without an assignment.yaml; 0 for its own score */
} IntakeTarget;

typedef struct {
    const char *kind;    /* as in the table assignment_versions */
    const char *path;    /* absolute, for assignment_load */
    const char *shown;   /* what messages call that path */
    bool is_uploaded;    /* so it may name no file outside itself */
    const json_t *form;  /* that it was made from; may be NULL */
    const char *title;   /* in place of its own; may be NULL */
    const char *warning; /* may be NULL */
} IntakeSource;

bool assignment_intake_take(CourseAccess *access, IntakeTarget target, const IntakeSource *source,
                            GError **error);

/* An archive of an assignment's folder, or of one problem. */
bool assignment_intake_take_upload(CourseAccess *access, IntakeTarget target, const char *file_name,
                                   GBytes *archive, GError **error);

/* `problems` is [{id, points}]. */
bool assignment_intake_take_library(CourseAccess *access, IntakeTarget target,
                                    const json_t *problems, GError **error);
