/* include/: the files that a problem lays over submissions, by language. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool included_files_load(Loading *loading, GError **error);
