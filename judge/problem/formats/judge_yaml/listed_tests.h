/*
 * The entries under `tests` in judge.yaml. One makes a test, or gives settings to a test that there
 * is already, or is a pattern. The settings themselves are read in cases.c.
 */
#pragma once

#include "problem/formats/loading.h"

/* Checks them, and adds the tests that they make. Fails with JUDGE_ERROR_INPUT. */
bool listed_add_tests(Loading *loading, GError **error);

/*
 * The set of the canonical paths that they name among their `files`, as does the NAME.yaml of a
 * test that has no NAME.in.
 */
GHashTable *listed_given_paths(const Loading *loading);

/* Once the problem has its tests. */
void listed_warn_of_idle_patterns(const Loading *loading);

/* Whether a test's settings, which may be NULL, have `args` or `files`. */
bool listed_gives_arguments(const Node *settings);

/* Whether the entry at `index` makes a test of its own, given that the set `names` are stored. */
bool listed_makes_other_test(const Loading *loading, size_t index, GHashTable *names);
