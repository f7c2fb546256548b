/* Which other files of a suite some of its sources need, as far as their code names them. */
#pragma once

#include "engine/unit_tests/framework.h"

/* Adds to `needed` the sources among `files` that it leads to, and the framework's own files. */
void needed_files_add_sources(const Framework *framework, Bundle *needed, const Bundle *files);

/*
 * Adds the suite's data files that `needed` names, and those in a folder that it lists. Fails with
 * JUDGE_ERROR_INPUT if the rest of the suite reads such a folder too.
 */
bool needed_files_add_data(const UnitSuite *suite, Bundle *needed, GError **error);
