/* `compare` in judge.yaml, over the defaults of a plain problem or of a package. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool comparison_load(Loading *loading, const Node *settings, GError **error);

/* Adds to a test's `options`, which have its Kattis flags, all that is not such a flag. */
void comparison_complete(const Loading *loading, CompareOptions *options);

/* After comparison_load: the defaults that the described results call for. */
void comparison_suit_results(Loading *loading, const Node *settings,
                             const Description *description);
