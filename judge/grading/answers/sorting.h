/* A student's answer to each problem: the files to judge, and whether a person must look. */
#pragma once

#include "engine/verdict.h"
#include "grading/assignment.h"
#include "grading/downloads/download.h"

/* What one attempt has for one task. */
typedef struct {
    Bundle *files; /* NULL if there are none for the task */
    const Language *language;
    char *trouble;          /* if set, why a person must look at it; safe to show the student */
    bool full_mark_settles; /* it is judged despite `doubt`, which the full mark removes */
    char *build_trouble;    /* as `doubt`, but only if it does not compile */
} Pile;

bool pile_can_be_judged(const Pile *pile);

/* Why a person must look, given its verdict or NULL for none. NULL if nobody need. */
const char *pile_find_trouble(const Pile *pile, const Verdict *verdict);

/*
 * Reads one attempt. Of StudentAnswer, one for each task. `unused`, unless NULL, gets the names of
 * the files that are in no answer, or NULL if there are none. Thread-safe.
 */
GArray *sorting_sort(const Assignment *assignment, const Languages *languages, const Handin *handin,
                     char **unused);

/* "list.c, list.h". */
char *sorting_name_files(const Bundle *files);
