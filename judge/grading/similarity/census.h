/* Which programs of a class have each fingerprint, and so how much sharing it means. */
#pragma once

#include "grading/similarity/prints.h"

/* Up to this many, a class is small: all its pairs are listed, and most of it may have copied. */
enum { SMALL_CLASS = 30 };

/* One fingerprint, across the class. */
typedef struct {
    float weight;         /* 1 if at most two programs have it, and 0 if it counts for nothing */
    guint32 first_holder; /* an index in `holders` */
    guint32 holder_count; /* 0 unless it is shared and counts */
} Trait;

/* All the submissions that have the same fingerprints. */
typedef struct {
    const Prints *prints;
    GArray *authors; /* of guint32: indices of submissions, ascending */
    guint32 *traits; /* for each fingerprint, an index in the class's `stats` */
    double weight;   /* of all its fingerprints; 0 if too few of them count */
} Work;

typedef struct {
    GPtrArray *works;    /* of DistinctProgram */
    GPtrArray *work_of;  /* for each submission, its DistinctProgram or NULL */
    size_t author_count; /* of the submissions that have a program */
    GArray *traits;      /* of FingerprintStats */
    GArray *holders;     /* of guint32: for each of `stats`, its programs, ascending */
} Census;



/* `starters` may be NULL. */
Census *census_take(const GPtrArray *submissions, const GPtrArray *starters);
void census_free(Census *census);

/* Those of the program's fingerprint at `index`. */
static inline const Trait *census_trait(const Census *census, const Work *work, size_t index)
{
    return &g_array_index(census->traits, Trait, work->traits[index]);
}
