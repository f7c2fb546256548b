/*
 * A package's own output validator or interactor, by the Kattis or the testlib protocol. One that
 * crashes, passes a limit or breaks its protocol fails with JUDGE_ERROR_SYSTEM and its own words.
 */
#pragma once

#include "box/box.h"
#include "problem/problem.h"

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
ValidatorCall validator_call_for(const Problem *problem, const Test *test, int input_fd,
                                 int answer_fd);

typedef struct {
    bool accepted;
    Award award;
    char *judge_message; /* each may be NULL */
    char *team_message;
    GBytes *next_input; /* set if there is to be another pass, */
    Bundle *feedback;   /* which gets these files again */
    GBytes *output;     /* what a testlib interactor leaves for the checker */
} CheckResult;

void check_result_clear(CheckResult *ruling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckResult, check_result_clear)

/* Has the validator rule on the file `output_fd`. */
bool validator_check(Box *box, const ValidatorCall *call, int output_fd, CheckResult *ruling,
                     GError **error);

/* Starts it as an interactor, which may wait `patience_us` longer than it may compute. */
bool validator_start(Box *box, const ValidatorCall *call, int read_fd, int write_fd,
                     guint64 patience_us, GError **error);

/* Whether it ended with the status that may accept. */
bool validator_accepted(const ValidatorCall *call, const BoxResult *result);

/* The ruling of a validator that has ended with `result`. */
bool validator_conclude(const Box *box, const ValidatorCall *call, const BoxResult *result,
                        CheckResult *ruling, GError **error);
