/* The decision about one output. */
#pragma once

#include <stdbool.h>

#include "base/bundle.h"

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
