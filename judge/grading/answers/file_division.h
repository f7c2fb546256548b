/* Which file answers which problem: first by the files' names, then by what those files use. */
#pragma once

#include "grading/answers/attempt_files.h"
#include "language/project/shared_sources.h"

/* The files of one task, with their whole paths. */
typedef struct {
    const Task *task;
    Bundle *named;           /* those named for the task, whether they were read or not */
    Bundle *own;             /* those that were read; NULL if there is no source among them */
    SharedSources libraries; /* those that `own` uses; its bundles are NULL if `own` is */
    bool has_driver; /* the problem's code calls the student's, which need not be a program */
} TaskFiles;

typedef struct {
    const Assignment *assignment;
    const Languages *languages;
    const AttemptFiles *sent;
    Project project;    /* of all the files; empty where a lone task takes everything */
    Bundle *claimed;    /* named for some task */
    Bundle *used;       /* by some task, as libraries */
    TaskFiles *by_task; /* by task */
} FileDivision;

/* The arguments must outlive it. */
FileDivision file_division_make(const Assignment *assignment, const Languages *languages,
                                const AttemptFiles *sent);
void file_division_clear(FileDivision *division);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileDivision, file_division_clear)

/* What is judged for a task that has `own` files: those, their libraries, and data beside them. */
Bundle *file_division_collect(const FileDivision *division, const TaskFiles *task_files);
