/*
 * Sets of alike submissions: those that close pairs link, directly or through others. Also which
 * pairs to show, so that nobody in a set is left out and there are only about as many as people.
 */
#pragma once

#include "grading/similarity/pair_ranking.h"

/* From this similarity up, a pair is close. */
#define SIMILAR_SETS_MIN_SIMILARITY 0.3

typedef struct {
    size_t set; /* from 1, in the order of the sets' closest pairs; 0 if the pair is not close */
    bool is_shown;
} PairPlace;

/*
 * A PairPlace for each of `pairs`, which are those of a PairRanking; the caller's. Shown are all
 * the pairs of a small set; of a larger one, the closest that link it, and so each member's
 * closest; and the first few pairs, even if they are not close.
 */
GArray *similar_sets_place_pairs(const GArray *pairs, size_t submission_count);
