/* The settings of single tests: arguments, files, exit status, flags, feedback and marks. */
#pragma once

#include "base/yaml/setting.h"
#include "problem/formats/loading.h"
#include "problem/formats/settings_scope.h"

extern const Range POINTS_RANGE;

/* What an entry of judge.yaml's `tests` may have. NULL-terminated. */
extern const char *const TEST_SETTINGS_KEYS[];

/* `outer` has the settings of the test's folder. Fails with JUDGE_ERROR_INPUT. */
bool test_settings_read(Loading *loading, Test *test, const SettingsScope *outer, GError **error);

/* For a unit test, which has only feedback and marks. */
bool test_settings_read_unit(Loading *loading, Test *test, GError **error);
