/*
 * What a viewer is told of an answer to one task. Until their marks are out, a student learns only
 * of the tests whose data they may see: nothing here then depends on any other test's result.
 */
#pragma once

#include "grading/judging/class_judge.h"

typedef enum {
    FEEDBACK_OF_SHOWN_TESTS,
    FEEDBACK_BY_REVEAL, /* as in the feedback of `judge grade` */
    FEEDBACK_IN_FULL,   /* for staff */
} FeedbackLevel;

/* The level for a student. It depends on the problem, and not on any verdict. */
FeedbackLevel task_feedback_choose_level(const Problem *problem, bool shows_tests,
                                         bool is_released);

/* {task, code, words, score}. `verdict` is NULL if nothing was judged. */
json_t *task_feedback_summarise(const Task *task, const StudentAnswer *answer,
                                const Verdict *verdict, FeedbackLevel level);

/* The pages' TaskFeedback. */
json_t *task_feedback_make(const Task *task, const StudentAnswer *answer,
                           const JudgedAnswer *judged, FeedbackLevel level);

/* Whether there is a failure of which the viewer may be given an explanation. */
bool task_feedback_takes_explanation(const Verdict *verdict, FeedbackLevel level);
