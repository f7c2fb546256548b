/* Who in a class has each fingerprint, and so what it weighs. */
#pragma once

#include "grading/similarity/prints.h"

/* Up to this many, a class is small: all its pairs are listed, and most of it may have copied. */
enum { SMALL_CLASS = 30 };

/* A fingerprint, as the class has it. */
typedef struct {
    float weight;         /* 1 if at most two works have it, and 0 if it counts for nothing */
    guint32 first_holder; /* an index in the census's holders */
    guint32 holder_count; /* 0 unless it is shared and counts */
} Trait;

/* What all the submissions with the same fingerprints are. */
typedef struct {
    const Prints *prints;
    GArray *authors; /* of guint32: indices of submissions, ascending */
    guint32 *traits; /* for each fingerprint, an index in the census's traits */
    double weight;   /* of all its fingerprints; 0 if too few of them count */
} Work;

typedef struct {
    GPtrArray *works;    /* of Work */
    GPtrArray *work_of;  /* for each submission, its Work or NULL */
    size_t author_count; /* of the submissions that have a Work */
    GArray *traits;      /* of Trait */
    GArray *holders;     /* of guint32: for each trait in turn, indices of works, ascending */
} Census;

struct Likeness {
    const GPtrArray *submissions;
    Census *census;
    GArray *pairs;
};

/* `starters` may be NULL. */
Census *census_take(const GPtrArray *submissions, const GPtrArray *starters);
void census_free(Census *census);

/* That of the work's fingerprint at `index`. */
static inline const Trait *census_trait(const Census *census, const Work *work, size_t index)
{
    return &g_array_index(census->traits, Trait, work->traits[index]);
}
