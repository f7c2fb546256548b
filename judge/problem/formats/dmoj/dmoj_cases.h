/* A DMOJ problem's tests and batches, with their points. */
#pragma once

#include "problem/formats/dmoj/dmoj_package.h"

/* What a test may have, or inherit from its batch or the problem. The last two decide nothing. */
#define DMOJ_CASE_KEYS                                                                  \
    "in out points checker generator generator_args generator_in output_prefix_length " \
    "wall_time_factor"

/* Fails with JUDGE_ERROR_INPUT. */
bool dmoj_cases_load(DmojPackage *dmoj, GError **error);
