/* Whether a verdict is what the package expects of one of its own submissions. */
#pragma once

#include "engine/verdict.h"

/* NULL if it is; otherwise the first thing that is not as expected, in words. */
char *expectation_check(const Example *example, const Verdict *verdict);

/*
 * Whether running the tests that judging skipped could settle an expectation that `verdict` does
 * not meet, or meets only so far.
 */
bool expectation_needs_more(const Example *example, const Verdict *verdict);

/*
 * The most CPU time on the tests that bound the time limit from below or from above, or NAN if the
 * example gives no such bound. A run that was stopped for being idle counts as endless. A sanitized
 * run's time is divided as its limit was multiplied.
 */
double expectation_bound_ms(const Example *example, const Verdict *verdict, bool above);

/* Whether the example bounds the time limit from that side. */
bool expectation_bounds(const Example *example, bool above);
