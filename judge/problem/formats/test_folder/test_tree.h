/* Puts the tests in judging order, into groups, each with the settings of its folder. */
#pragma once

#include "problem/formats/loading.h"

/* Settles the loader's `group_rules`. Fails with JUDGE_ERROR_INPUT. */
bool test_tree_choose_rules(Loading *loading, GError **error);

/* Moves the loader's `tests` into the problem. Fails with JUDGE_ERROR_INPUT. */
bool test_tree_build(Loading *loading, GError **error);
