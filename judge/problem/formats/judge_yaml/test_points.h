/*
 * Scoring by the test: where tests have `points`, or share the score of a plain problem that is
 * being graded, each group is worth the sum of its members.
 */
#pragma once

#include "problem/formats/loading.h"

/* Replaces the scoring of all groups, if that applies. Fails with JUDGE_ERROR_INPUT. */
bool test_points_apply(const Loading *loading, GError **error);
