/* submissions/: each example in the folder that says what it gets, and submissions.yaml. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* The tests must have been added. Fails with JUDGE_ERROR_INPUT. */
bool export_examples_add(KattisPackage *package, GError **error);
