/* Which tests of a problem repeat another, and which a failure makes needless. */
#pragma once

#include "problem/problem.h"

/* Sets what follows from the finished tree: each test's `original` and `after_failure`. */
void test_links_set(Problem *problem);
