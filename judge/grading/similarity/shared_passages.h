/* The passages that two similar submissions have in common. */
#pragma once

#include "grading/similarity/pair_ranking.h"

/* It does not reach into a second function. Lines count from 1. */
typedef struct {
    struct {
        unsigned file; /* an index in the bundle that the fingerprints were taken of */
        unsigned first_line;
        unsigned last_line;
    } sides[2];
} SharedPassage;

/*
 * Of SharedPassage, in the order of the first submission; the caller's. Two passages can have lines
 * in common, where statements share a line or were shuffled.
 */
GArray *shared_passages_find(const PairRanking *ranking, SimilarPair pair);
