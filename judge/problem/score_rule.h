/* The ways to make one score of several. */
#pragma once

#include <stddef.h>

typedef enum {
    SCORE_ALL_OR_NOTHING,
    SCORE_SUM,
    SCORE_MIN,
    SCORE_MAX,
    SCORE_AVERAGE,
} ScoreRule;

/* Starts zeroed. */
typedef struct {
    size_t count;
    double sum;
    double least;
    double most;
} ScoreTally;

void score_tally_add(ScoreTally *tally, double score);

/* 0 if nothing was added, and for SCORE_ALL_OR_NOTHING, which goes by verdicts. */
double score_tally_result(const ScoreTally *tally, ScoreRule rule);
