/* problem.yaml: what decides a verdict comes from the model, and the credits from the source. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* The statements and the tests must have been added. Fails with JUDGE_ERROR_INPUT. */
bool export_metadata_add(KattisPackage *package, GError **error);
