/* One attempt's files, divided among the tasks: first by their names, then by what those use. */
#pragma once

#include "grading/downloads/handin_files.h"
#include "language/project/shared_sources.h"

/* The files have their whole paths. */
typedef struct {
    const Task *task;
    Bundle *named;       /* for the task, whether they were read or not */
    Bundle *own;         /* those that were read; NULL if there is no source among them */
    Libraries libraries; /* that `own` uses; its bundles are NULL if that is */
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

/* For a share that has its `own`: those, their libraries, and the data beside them. */
Bundle *division_collect(const Division *division, const Share *share);
