/* Which file answers which problem: first by the files' names, then by what those files use. */
#pragma once

#include "grading/downloads/handin_files.h"
#include "language/project/shared_sources.h"

/* The files of one task, with their whole paths. */
typedef struct {
    const Task *task;
    Bundle *named;       /* those named for the task, whether they were read or not */
    Bundle *own;         /* those that were read; NULL if there is no source among them */
    Libraries libraries; /* those that `own` uses; its bundles are NULL if `own` is */
    bool has_driver;     /* the problem's code calls the student's, which need not be a program */
} Share;

typedef struct {
    const Assignment *assignment;
    const Languages *languages;
    const HandinFiles *sent;
    Project project; /* of all the files; empty where a lone task takes everything */
    Bundle *claimed; /* named for some task */
    Bundle *used;    /* by some task, as libraries */
    Share *shares;   /* by task */
} Division;

/* The arguments must outlive it. */
Division division_make(const Assignment *assignment, const Languages *languages,
                       const HandinFiles *sent);
void division_clear(Division *division);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Division, division_clear)

/* What is judged for a task that has `own` files: those, their libraries, and data beside them. */
Bundle *division_collect(const Division *division, const Share *share);
