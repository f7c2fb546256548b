#include "problem/score_rule.h"

#include <math.h>

void score_tally_add(ScoreTally *tally, double score)
{
    tally->least = tally->count == 0 ? score : fmin(tally->least, score);
    tally->most = tally->count == 0 ? score : fmax(tally->most, score);
    tally->sum += score;
    tally->count++;
}

double score_tally_result(const ScoreTally *tally, ScoreRule rule)
{
    const double by_rule[] = {
        [SCORE_SUM] = tally->sum,
        [SCORE_MIN] = tally->least,
        [SCORE_MAX] = tally->most,
        [SCORE_AVERAGE] = tally->count > 0 ? tally->sum / tally->count : 0,
    };
    return by_rule[rule];
}
