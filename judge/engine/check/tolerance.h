/* Whether a number in an output is close enough to the answer's: the float tolerances. */
#pragma once

#include "engine/check/decimal.h"
#include "problem/compare_options.h"

/* Whether `options` compare numbers by value at all. */
bool tolerance_is_set(const CompareOptions *options);

/* Whether `output` is within either tolerance of `answer`. */
bool tolerance_allows(const Decimal *output, const Decimal *answer, const CompareOptions *options);
