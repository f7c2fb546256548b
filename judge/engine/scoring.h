/* From the outcomes of tests to a verdict and a score, by the rules of the problem's groups. */
#pragma once

#include "engine/verdict.h"

/* What a package's grader is told of each member, and says of the group. */
typedef struct {
    VerdictCode code;
    double score;
} GroupResult;

typedef struct {
    /* Gives a test's outcome. It is called in test order, and only for tests that are needed. */
    const Outcome *(*demand)(const Test *test, void *context);

    /* Asks the package's grader. `members` is of GroupResult. */
    bool (*ask_grader)(const Group *group, const GArray *members, GroupResult *result,
                       void *context, GError **error);
    void *context;

    bool all;          /* also run and list the tests that cannot change the result */
    bool samples;      /* judge the samples alone, for no score */
    unsigned timeouts; /* give up after so many TLEs in a row; 0 for never */
} ScoringRequest;

/* Fills in the verdict's code, messages, score, usage, groups and tests. */
void scoring_run(const ScoringRequest *request, Verdict *verdict);
