/* A student's answer to each problem: the files to judge, and whether a person must look. */
#pragma once

#include "engine/verdict.h"
#include "grading/assignment/assignment.h"
#include "grading/downloads/download.h"

/* What one attempt has for one task. */
typedef struct {
    Bundle *files; /* NULL if there are none for the task */
    const Language *language;
    char *doubt;            /* if set, why a person must look at it; safe to show the student */
    bool full_mark_settles; /* it is judged despite `doubt`, which the full mark removes */
    char *doubt_if_not_compiled; /* as `doubt`, but only if it does not compile */
} StudentAnswer;

bool student_answer_can_be_judged(const StudentAnswer *answer);

/* Why a person must look, or NULL. `verdict` is NULL if the answer was not judged. */
const char *student_answer_find_doubt(const StudentAnswer *answer, const Verdict *verdict);

/*
 * Reads one attempt. Of StudentAnswer, one for each task. `unused`, unless NULL, gets the names of
 * the files that are in no answer, or NULL if there are none. Thread-safe.
 */
GArray *student_answer_read_all(const Assignment *assignment, const Languages *languages,
                                const SubmittedAttempt *attempt, char **unused);

/* "list.c, list.h". */
char *student_answer_name_files(const Bundle *files);
