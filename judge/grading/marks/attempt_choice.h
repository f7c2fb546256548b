/* Which attempt at a task counts, and what it earns. `grade` and its dry run both decide here. */
#pragma once

#include "grading/answers/submission_answers.h"
#include "grading/students/student.h"

/* Returns the verdict on an answer, which stays the callback's, or NULL and an error. */
typedef const Verdict *AttemptJudge(size_t attempt, const StudentAnswer *answer, void *context,
                                    GError **error);

/*
 * Goes through the student's `answers` to a task from the latest back, for as long as an earlier
 * one may count, and sets `chosen` to the mark of the one that does. Clear it even on failure.
 *
 * For a dry run `judge` is NULL, and this cannot fail. An answer that raises no doubt then counts
 * as 0, and one that does needs a look.
 */
bool attempt_choice_make(const Student *student, SubmissionAnswers *answers, size_t task_index,
                         AttemptJudge *judge, void *context, Mark *chosen, GError **error);

/* Whether `mark` replaces `chosen`, which is that of a later attempt. */
bool attempt_choice_prefers(const Task *task, const Mark *mark, const Mark *chosen);
