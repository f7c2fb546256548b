/* Ruling on what a program printed: by the test's own rule, the problem's validators or the answer.
 */
#pragma once

#include "box/worker_boxes.h"
#include "engine/check/transcript.h"
#include "engine/check/validator.h"

typedef struct {
    const Test *test;
    WorkerBoxes *boxes;
    ValidatorCall call; /* without a tool */
    const char *errors; /* the program's standard error; may be NULL */
} OutputCheck;

/* Each replaces `ruling`, and fails only if the judge or a validator does. */
bool output_check_file(const OutputCheck *check, int output_fd, Ruling *ruling, GError **error);

/*
 * `ruling` is that on the first run, if there is one. Sets `judged` to the reading that is accepted
 * or, if none is, to the one nearest the answer.
 */
bool output_check_dialogue(const OutputCheck *check, const Transcript *transcript, GBytes **judged,
                           Ruling *ruling, GError **error);

/* Whether a prompt is sure to make an output wrong, unless the answer has it too. */
bool output_check_is_strict(const OutputCheck *check);
