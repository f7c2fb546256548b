/* Compares a marked class's submissions, and writes a page for each pair that is to be shown. */
#pragma once

#include "grading/judging/class_judge.h"
#include "grading/similarity/pair_ranking.h"
#include "grading/students/class_list.h"

/* Two students' work on a task. */
typedef struct {
    size_t task;
    SimilarPair pair;
    char *page; /* that shows the two; may be NULL */
    size_t set; /* among the task's sets of alike submissions, from 1; 0 if it is in none */
} ReportedPair;

/*
 * Of ReportedPair, the most alike first. `starters` is of Bundle: code that everyone was given,
 * besides each problem's own. Fails only if a page cannot be written.
 */
GArray *reported_pairs_find(const ClassJudge *class_judge, const ClassList *class_list,
                            const GPtrArray *starters, GError **error);
