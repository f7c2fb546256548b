/* A group's scoring in each format's words: the reverse of problem/formats/kattis/scoring_*.c. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* Fails with JUDGE_ERROR_INPUT if the format cannot score as the problem does. */
bool export_scoring_check(KattisPackage *package, GError **error);

/* Adds to `settings` how `group` is scored. Earlier groups must have their new names. */
void export_scoring_describe(const KattisPackage *package, const Group *group, json_t *settings);
