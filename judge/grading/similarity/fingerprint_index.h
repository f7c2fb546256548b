/* Which programs of a class have each fingerprint, and so how much sharing it means. */
#pragma once

#include "grading/similarity/fingerprints.h"

/* Up to this many, a class is small: all its pairs are listed, and most of it may have copied. */
enum { SMALL_CLASS = 30 };

/* One fingerprint, across the class. */
typedef struct {
    float weight;         /* 1 if at most two programs have it, and 0 if it counts for nothing */
    guint32 first_holder; /* an index in `holders` */
    guint32 holder_count; /* 0 unless it is shared and counts */
} FingerprintStats;

/* All the submissions that have the same fingerprints. */
typedef struct {
    const Fingerprints *fingerprints;
    GArray *authors; /* of guint32: indices of submissions, ascending */
    guint32 *stats;  /* for each fingerprint, an index in the class's `stats` */
    double weight;   /* of all its fingerprints; 0 if too few of them count */
} DistinctProgram;

typedef struct {
    GPtrArray *programs;   /* of DistinctProgram */
    GPtrArray *program_of; /* for each submission, its DistinctProgram or NULL */
    size_t author_count;   /* of the submissions that have a program */
    GArray *stats;         /* of FingerprintStats */
    GArray *holders;       /* of guint32: for each of `stats`, its programs, ascending */
} FingerprintIndex;

/* `starters` may be NULL. */
FingerprintIndex *fingerprint_index_new(const GPtrArray *submissions, const GPtrArray *starters);
void fingerprint_index_free(FingerprintIndex *class_index);

/* Those of the program's fingerprint at `index`. */
static inline const FingerprintStats *fingerprint_index_stats(const FingerprintIndex *class_index,
                                                              const DistinctProgram *program,
                                                              size_t index)
{
    return &g_array_index(class_index->stats, FingerprintStats, program->stats[index]);
}
