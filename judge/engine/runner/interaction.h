/* A submission and an interactor, each in its own box, talking through two pipes. */
#pragma once

#include "box/worker_boxes.h"
#include "engine/check/output_validator.h"

typedef struct {
    const Program *program;
    BoxRun run; /* the submission's, without its streams */
    ValidatorCall call;
    size_t kept_bytes; /* unless 0, so much of the submission's output replaces `*output` */
    GBytes **output;
} Interaction;

/*
 * Sets how the submission ended, and what the interactor decided. `rejected_first` says that it
 * rejected what it was sent, as opposed to the end of a submission that had already failed.
 */
bool interaction_run(const Interaction *interaction, WorkerBoxes *boxes, BoxResult *result,
                     CheckResult *check_result, bool *rejected_first, GError **error);
