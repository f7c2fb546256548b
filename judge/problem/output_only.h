/* Problems whose solvers are given every input, and submit the outputs in place of a program. */
#pragma once

#include "problem/problem.h"

/* Fails with JUDGE_ERROR_INPUT if the problem needs a program, or two tests cannot be told apart.
 */
bool output_only_check(const Problem *problem, GError **error);

/* What solvers know the test as: its input is NAME.in, and they send NAME.out. */
char *output_only_name(const Problem *problem, const Test *test);

/* A text that is the same for all the names that mean one test, as "3.out" and "output_003.txt". */
char *output_only_key(const char *file_name);
