/* FreeProblemSet XML, in which HUSTOJ and its relatives exchange problems. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool fps_load(Loading *loading, GError **error);
