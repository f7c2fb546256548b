/* One statement for each language, with the files that it needs, and the problem's names. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* Also sets the `titles`. Fails with JUDGE_ERROR_INPUT. */
bool export_statements_add(KattisPackage *package, GError **error);
