/* submissions/submissions.yaml: rules for what the examples get, by patterns of their paths. */
#pragma once

#include "problem/formats/loading.h"

/*
 * `by_folder` has, for each of the problem's examples, the Expectation from its folder or NULL.
 * Fails with JUDGE_ERROR_INPUT.
 */
bool submissions_yaml_load(Loading *loading, const GPtrArray *by_folder, GError **error);
