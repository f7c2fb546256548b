/* Whether a number in an output is close enough to the answer's: the float tolerances. */
#pragma once

#include "base/compare_options.h"
#include "engine/check/decimal.h"

/* Whether `options` compare numbers by value at all. */
bool tolerance_is_set(const CompareOptions *options);

/* Whether `output` is within either tolerance of `answer`. */
bool tolerance_allows(const Decimal *output, const Decimal *answer, const CompareOptions *options);
