/* Making an input smaller and simpler, for as long as it stays valid and keeps a property. */
#pragma once

#include "problem/description/values.h"

typedef enum {
    SHRINK_KEPT, /* the candidate has the property */
    SHRINK_LOST,
    SHRINK_STOP, /* stop asking */
} ShrinkAnswer;

/* It is only asked about candidates that fit the description, and must not hold on to one. */
typedef ShrinkAnswer ShrinkTest(const Values *candidate, void *context);

/* Leaves `values` as the last candidate that was kept, or else as they were. */
void shrinker_run(Values *values, ShrinkTest *test, void *context);
