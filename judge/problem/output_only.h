/* Problems whose solvers are given every input, and submit the outputs in place of a program. */
#pragma once

#include "problem/problem.h"

/* Fails with JUDGE_ERROR_INPUT if the problem needs a program, or two tests cannot be told apart.
 */
bool output_only_check(const Problem *problem, GError **error);

/* What solvers know the test as: its input is NAME.in, and they send NAME.out. */
char *output_only_name(const Problem *problem, const Test *test);

/* A table for output_only_find_test. Fails as output_only_check does. */
GHashTable *output_only_index_tests(const Problem *problem, GError **error);

/* The test that a submitted file is named for, with as many of its folders as fit; or NULL. */
const Test *output_only_find_test(GHashTable *tests, const char *path);
