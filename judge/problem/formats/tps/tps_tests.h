/* The subtasks of a TPS task as it is written, their tests, and its validators. */
#pragma once

#include "problem/formats/loading.h"

/* The problem must have its solver, if any. Fails with JUDGE_ERROR_INPUT. */
bool tps_tests_load(Loading *loading, GError **error);
