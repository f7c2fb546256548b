/* data/: the tests in their groups, named so that the order of names is the order of judging. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* Also sets the `new_names` and `validator_flags`. Fails with JUDGE_ERROR_INPUT. */
bool export_tests_add(KattisPackage *package, GError **error);
