/*
 * The entries under `tests` in judge.yaml. One makes a test, or gives settings to a test that there
 * is already, or is a pattern. The settings themselves are read in cases.c.
 */
#pragma once

#include "problem/loading.h"

/* Checks them, and adds the tests that they make. Fails with JUDGE_ERROR_INPUT. */
bool listed_add_tests(Loading *loading, GError **error);

/* The set of the canonical paths that they name among their `files`. */
GHashTable *listed_given_paths(const Loading *loading);

/* Once the problem has its tests. */
void listed_warn_of_idle_patterns(const Loading *loading);

/* Whether an entry of `tests`, which may be NULL, is enough for a test that has no input file. */
bool listed_makes_test(const Node *entry);

/* Whether `tests` makes any test of its own, given that the set `names` are stored. */
bool listed_makes_other_tests(const Loading *loading, GHashTable *names);
