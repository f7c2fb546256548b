/* The answers in all the attempts of one submission. An attempt is read when it is first needed. */
#pragma once

#include "grading/answers/student_answer.h"

typedef struct {
    const Assignment *assignment;
    const Languages *languages;
    const Submitter *submitter;
    size_t attempt_count;
    GArray **by_attempt; /* each of StudentAnswer, by task; NULL until it is read */
    char *unused_files;  /* the names of the last attempt's files that are in no answer, or NULL */
} SubmissionAnswers;

/* The arguments must outlive it. `submitter` is NULL for a student who handed in nothing. */
SubmissionAnswers submission_answers_make(const Assignment *assignment, const Languages *languages,
                                          const Submitter *submitter);
void submission_answers_clear(SubmissionAnswers *answers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SubmissionAnswers, submission_answers_clear)

/* Borrowed. */
const StudentAnswer *submission_answers_get(SubmissionAnswers *answers, size_t attempt,
                                            size_t task);
