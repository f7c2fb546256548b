/* The settings of single tests: arguments, files, exit status, flags, feedback and marks. */
#pragma once

#include "base/yaml/setting.h"
#include "problem/formats/inherited_settings.h"
#include "problem/formats/loading.h"

extern const Range POINTS_RANGE;

/* What an entry of judge.yaml's `tests` may have. NULL-terminated. */
extern const char *const CASE_KEYS[];

/* `outer` has the settings of the test's folder. Fails with JUDGE_ERROR_INPUT. */
bool cases_read(Loading *loading, Test *test, const Scope *outer, GError **error);
