/* The validators, the grader, and the files that are laid over submissions. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool export_programs_add(KattisPackage *package, GError **error);
