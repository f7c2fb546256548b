/*
 * A package's own output validator or interactor, by any protocol of problem/protocol.h. One that
 * crashes, passes a limit or breaks its protocol fails with JUDGE_ERROR_SYSTEM and its own
 * messages.
 */
#pragma once

#include "box/box.h"
#include "engine/check/check_result.h"
#include "problem/problem.h"

typedef struct {
    const Problem *problem;
    const Tool *tool;
    int input_fd;
    int answer_fd;
    char *const *flags;
    const Bundle *feedback; /* from the pass before, or NULL */
} ValidatorCall;

/* The call for the first pass of `test`, with no tool yet. */
ValidatorCall output_validator_call_for(const Problem *problem, const Test *test, int input_fd,
                                        int answer_fd);

/* Runs the validator on the file `output_fd`. */
bool output_validator_check(Box *box, const ValidatorCall *call, int output_fd,
                            CheckResult *check_result, GError **error);

/* Starts it as an interactor, which may wait `extra_wall_us` longer than it may compute. */
bool output_validator_start(Box *box, const ValidatorCall *call, int read_fd, int write_fd,
                            guint64 extra_wall_us, GError **error);

/* Whether it ended with the status that may accept. */
bool output_validator_accepted(const ValidatorCall *call, const BoxResult *result);

/* Reads the decision of a validator that has ended with `result`. */
bool output_validator_read_result(const Box *box, const ValidatorCall *call,
                                  const BoxResult *result, CheckResult *check_result,
                                  GError **error);
