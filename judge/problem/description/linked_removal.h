/* Taking one place out of all the values that have the same size: an item of each, or a vertex. */
#pragma once

#include "problem/description/values.h"

/* The number or the array's length at `leader`, if a later array or graph has that size; else 0. */
size_t linked_removal_count_places(const Values *values, size_t leader);

/* A copy without the place, which counts from 0. It may break its bounds. */
Values *linked_removal_without(const Values *values, size_t leader, size_t place);
