/*
 * The entries under `tests` in judge.yaml. One makes a test, or gives settings to a test that there
 * is already, or is a pattern. The settings themselves are read in test_settings.c.
 */
#pragma once

#include "problem/formats/loading.h"

/* Checks them, and adds the tests that they make. Fails with JUDGE_ERROR_INPUT. */
bool listed_tests_add(Loading *loading, GError **error);

/*
 * The set of the canonical paths that they name among their `files`, as does the NAME.yaml of a
 * test that has no NAME.in.
 */
GHashTable *listed_tests_given_paths(const Loading *loading);

/* For a problem with unit tests, once it has them. Fails for an entry that names no test. */
bool listed_tests_check_all_exist(const Loading *loading, GError **error);

/* Warns of each pattern that matches no test. The problem must have its tests. */
void listed_tests_warn_of_unused_patterns(const Loading *loading);

/* Whether a test's settings, which may be NULL, have `args` or `files`. */
bool listed_tests_gives_arguments(const Node *settings);

/* Whether the entry at `index` makes a test of its own, given that the set `names` are stored. */
bool listed_tests_makes_other(const Loading *loading, size_t index, GHashTable *names);
