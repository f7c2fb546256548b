/* Making an input smaller and plainer, for as long as it stays valid and keeps a property. */
#pragma once

#include "problem/description/values.h"

typedef enum {
    SHRINK_KEPT, /* the candidate has the property */
    SHRINK_LOST,
    SHRINK_ENOUGH, /* stop asking */
} ShrinkAnswer;

/* It is only asked about candidates that fit the description. */
typedef ShrinkAnswer ShrinkTest(const Values *candidate, void *context);

/* Returns the last candidate that was kept, or else a copy of `start`. */
Values *shrink(const Values *start, ShrinkTest *test, void *context);
