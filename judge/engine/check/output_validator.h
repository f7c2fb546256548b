/*
 * A package's own output validator or interactor, by any protocol of problem/protocol.h. One that
 * crashes, passes a limit or breaks its protocol fails with JUDGE_ERROR_SYSTEM and its own
 * messages.
 */
#pragma once

#include "box/box.h"
#include "problem/problem.h"

/* The score that a validator gives a test, if it gives one. */
typedef enum {
    AWARD_NONE,
    AWARD_POINTS,
    AWARD_SHARE, /* of the test's points, from 0 to 1 */
} AwardKind;

typedef struct {
    AwardKind kind;
    double value;
} Award;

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

/* What a validator, or the default comparison, decides about one output. */
typedef struct {
    bool accepted;
    Award award;
    char *judge_message; /* each may be NULL */
    char *team_message;
    char *suggestion;   /* see suggestion.h; it is in `judge_message` too */
    GBytes *next_input; /* set if there is to be another pass, */
    Bundle *feedback;   /* which gets these files again */
    GBytes *output;     /* what a testlib interactor leaves for the checker */
} CheckResult;

void check_result_clear(CheckResult *check_result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckResult, check_result_clear)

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
