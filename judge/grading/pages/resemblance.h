/* Compares a marked class's submissions, and writes a page for each pair that is to be shown. */
#pragma once

#include "grading/class_judge.h"
#include "grading/class_list.h"
#include "grading/similarity/similarity.h"

/* Two students' work on a task. */
typedef struct {
    size_t task;
    Pair pair;
    char *page; /* that shows the two; may be NULL */
    size_t set; /* among the task's sets of alike submissions, from 1; 0 if it is in none */
} Resemblance;

/*
 * Of ReportedPair, the most alike first. `starters` is of Bundle: code that everyone was given,
 * besides each problem's own. Fails only if a page cannot be written.
 */
GArray *resemblance_find(const Examiner *examiner, const ClassList *roll, const GPtrArray *starters,
                         GError **error);
