/*
 * Which submissions to a problem are alike, as evidence for a person to read. No call fails.
 *
 * A source becomes symbols (symbols.h), then clauses (clauses.h), trees (terms.h) and fingerprints
 * (prints.c). A class's fingerprints are weighed (census.h) and its pairs ranked (similarity.c);
 * passages.c finds what one pair shares, and sets.h gathers the pairs into sets.
 */
#pragma once

#include "base/bundle.h"
#include "language/table.h"

/* What is kept of one submission: a few kilobytes, and none of its text. */
typedef struct Prints Prints;

/* Of the files that are sources or headers in `language`. Thread-safe. */
Prints *prints_take(const Bundle *files, const Language *language);
void prints_free(Prints *prints);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prints, prints_free)

typedef struct {
    size_t first; /* indices of submissions; the first is the lower */
    size_t second;
    double similarity; /* from 0 to 1 */
} Pair;

/* A passage that the two of a pair share. It does not reach into a second function. */
typedef struct {
    struct {
        unsigned file; /* an index in the bundle that the prints were taken of */
        unsigned first_line;
        unsigned last_line;
    } sides[2];
} Passage;

typedef struct Likeness Likeness;

/*
 * `submissions` (of Prints; an entry may be NULL) must outlive the result. What is in `starters`
 * (of Prints), or in most of the submissions, counts for nothing. Submissions with the same entry
 * in `groups` are never a pair; it and any entry may be NULL.
 */
Likeness *likeness_new(const GPtrArray *submissions, const GPtrArray *starters,
                       const GPtrArray *groups);
void likeness_free(Likeness *likeness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Likeness, likeness_free)

/* Of Pair, the most alike first; borrowed. Its length grows no faster than the class. */
const GArray *likeness_pairs(const Likeness *likeness);

/*
 * Of Passage, in the order of the first submission; the caller's. Lines count from 1. Two passages
 * can have lines in common, where statements share a line or were shuffled.
 */
GArray *likeness_passages(const Likeness *likeness, Pair pair);
