/*
 * The random choices from which the kinds build their values. Generated tests depend on the order
 * and the number of the draws, so a change to either changes the tests of every described problem,
 * and takes a new SAMPLER_VERSION.
 */
#pragma once

#include "problem/description/input_value.h"
#include "problem/description/parameter.h"

#include <glib.h>

/* Which part of their range numbers are taken from. */
typedef enum {
    SAMPLE_MIXED, /* each parameter gets one of the others, at random */
    SAMPLE_UNIFORM,
    SAMPLE_TINY,      /* within a few steps of zero */
    SAMPLE_BY_LENGTH, /* about as large as the array is long, as indices are */
    SAMPLE_ANY_WIDTH, /* each number of digits is as likely */
    SAMPLE_BOUNDS,
    SAMPLE_LEAST,
    SAMPLE_MOST,
    SAMPLE_SPARSE, /* nearly all are the number nearest to zero, and a few are at the bounds */
} SampleStyle;

typedef struct {
    GRand *random;
    size_t cells; /* how many items or characters a value should have at most */
    bool full;    /* lengths are as large as `cells` allows */
    SampleStyle style;
} RandomSource;

long double random_source_integer(const RandomSource *source, Interval range);

/* One of `lengths`, and at most `most` if they allow it. Longer ones are likelier. */
size_t random_source_length(const RandomSource *source, Interval lengths, size_t most);

/* Puts in a random order the `count` rows of `width` items each. */
void random_source_shuffle(const RandomSource *source, InputValue *items, size_t count,
                           size_t width);

/* Never SAMPLE_MIXED. */
SampleStyle random_source_style(const RandomSource *source);

/* The style of item `index` of `count` that are drawn in `style`. */
SampleStyle random_source_item_style(const RandomSource *source, SampleStyle style, size_t index,
                                     size_t count);

/* The part of `range` to take one number from. `reach` is how far from zero a small one may be. */
Interval random_source_narrow(const RandomSource *source, SampleStyle style, Interval range,
                              long double reach);
