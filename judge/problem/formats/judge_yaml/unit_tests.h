/*
 * `unit_tests` in judge.yaml. Only running a suite tells which tests it has, so a problem with one
 * is loaded in two steps: the loader reads the files, and the engine later adds the tests.
 */
#pragma once

#include "problem/formats/loading.h"

bool unit_tests_load(Loading *loading, const Node *settings, GError **error);

/* Adds the file or folder at `relative` to the suite. `origin` is the setting that names it. */
bool unit_tests_add_path(Loading *loading, const Node *origin, const char *relative,
                         GError **error);

/* Whether `path` is a file of the suite or the solver's folder, and so is no stored test. */
bool unit_tests_own(const Loading *loading, const char *path);

/* At the end of the first step. Takes what `loading` holds, and leaves it as if just started. */
void unit_tests_await_listing(Loading *loading);

bool unit_tests_are_awaited(const Problem *problem);

/* The second step. `listing` is of ListedUnitTest. Fails with JUDGE_ERROR_INPUT. */
bool unit_tests_add_listed(Problem *problem, const GArray *listing, GError **error);
