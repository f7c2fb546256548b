/* A problem's samples as contestants read them. */
#pragma once

#include "problem/problem.h"

#include <jansson.h>

enum { MAX_SAMPLES = 20, MAX_SHOWN_BYTES = 64 * 1024 };

/* A list of {name, input, answer} and {name, interaction}. Fails with JUDGE_ERROR_INPUT. */
json_t *samples_describe(const Problem *problem, GError **error);

/* Any bytes as a string. Past MAX_SHOWN_BYTES it is cut, and ends in a line that says so. */
json_t *samples_show_bytes(GBytes *bytes);

/* The same of a test's file. */
json_t *samples_show_blob(Blob *blob);
