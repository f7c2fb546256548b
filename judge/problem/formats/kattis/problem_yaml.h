/* problem.yaml, in the legacy and the 2025-09 versions of the Kattis package format. */
#pragma once

#include "problem/formats/loading.h"

/* Whether its version is 2025-09, or a draft of that. `metadata` may be NULL. */
bool problem_yaml_names_2025(const Node *metadata);

/* Fails with JUDGE_ERROR_INPUT. */
bool problem_yaml_load(Loading *loading, GError **error);
