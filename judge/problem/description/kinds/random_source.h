/*
 * The random choices from which the kinds build their values. Generated tests depend on the order
 * and the number of the draws, so a change to either changes the tests of every described problem.
 */
#pragma once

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

/* Never SAMPLE_MIXED. */
SampleStyle random_source_style(const RandomSource *source);

/* The part of `range` to take one number from. `reach` is how far from zero a small one may be. */
Interval random_source_narrow(const RandomSource *source, SampleStyle style, Interval range,
                              long double reach);
