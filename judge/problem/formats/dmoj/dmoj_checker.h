/* A DMOJ test's checker: one of DMOJ's own, a module in Python, or a bridged program. */
#pragma once

#include "problem/formats/dmoj/dmoj_package.h"

/*
 * Gives the problem its checker, and `test` its flags. `test` must have its points and its group.
 * `batch_number` is from 1, or 0. Fails with JUDGE_ERROR_INPUT.
 */
bool dmoj_checker_apply(DmojPackage *dmoj, DmojCase settings, unsigned batch_number, Test *test,
                        GError **error);
