/* submissions/: each example, with what its folder, its tags and submissions.yaml expect. */
#pragma once

#include "problem/formats/loading.h"

/* The loader must have its `tests`. Fails with JUDGE_ERROR_INPUT. */
bool submissions_load(Loading *loading, GError **error);
