/* Checks what a program printed: by the test's own rule, the problem's validators or the answer. */
#pragma once

#include "box/worker_boxes.h"
#include "engine/check/output_validator.h"
#include "engine/check/transcript.h"
#include "engine/outcome.h"

typedef struct {
    const Test *test;
    WorkerBoxes *boxes;
    ValidatorCall call; /* without a tool */
    const char *errors; /* the program's standard error; may be NULL */
} OutputCheck;

/* Replaces `check_result`, and fails only if the judge or a validator does. */
bool output_check_file(const OutputCheck *check, int output_fd, CheckResult *check_result,
                       GError **error);

/*
 * The same for the output of a dialogue. `check_result` comes in as that of the first run, if it
 * was checked. Sets `judged` to the candidate (prompt_removal.h) that is accepted or, if none is,
 * to the one nearest the answer.
 */
bool output_check_dialogue(const OutputCheck *check, const Transcript *transcript, GBytes **judged,
                           CheckResult *check_result, GError **error);

/* Whether a prompt is sure to make an output wrong, unless the answer has it too. */
bool output_check_is_strict(const OutputCheck *check);

/* Makes `outcome` AC or WA, with the score and the messages of `check_result`. */
void output_check_set_outcome(const CheckResult *check_result, Outcome *outcome);

/* Judges the file `output_fd` as if a program had printed it for `test`. Not for an interactor. */
bool output_check_given_file(const Problem *problem, const Test *test, WorkerBoxes *boxes,
                             int output_fd, Outcome *outcome, GError **error);
