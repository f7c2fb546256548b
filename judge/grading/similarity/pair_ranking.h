/*
 * Which submissions to a problem are alike, as evidence for a person to read. No call fails.
 *
 * A source becomes symbols (source_symbols.h), then clauses (clauses.h), trees (expression_tree.h)
 * and fingerprints (fingerprints.h). A class's fingerprints are weighed (fingerprint_index.h) and
 * its pairs ranked here. shared_passages.h finds what one pair shares, and similar_sets.h gathers
 * the pairs into sets.
 */
#pragma once

#include "grading/similarity/fingerprint_index.h"

typedef struct {
    size_t first; /* indices of submissions; the first is the lower */
    size_t second;
    double similarity; /* from 0 to 1 */
} SimilarPair;

typedef struct {
    const GPtrArray *submissions;
    FingerprintIndex *class_index;
    GArray *pairs; /* of SimilarPair, the most alike first; it grows no faster than the class */
} PairRanking;

/*
 * `submissions` (of Fingerprints; an entry may be NULL) must outlive the result. What is in
 * `starters` (of Fingerprints), or in most of the submissions, counts for nothing. Submissions with
 * the same entry in `groups` are never a pair; it and any entry may be NULL.
 */
PairRanking *pair_ranking_new(const GPtrArray *submissions, const GPtrArray *starters,
                              const GPtrArray *groups);
void pair_ranking_free(PairRanking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PairRanking, pair_ranking_free)
