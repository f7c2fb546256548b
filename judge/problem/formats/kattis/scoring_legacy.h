/* testdata.yaml: a group's scoring in the legacy format, as Kattis or as DOMjudge reads it. */
#pragma once

#include "problem/formats/loading.h"
#include "problem/formats/settings_scope.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool scoring_legacy_read(Loading *loading, Group *group, const SettingsScope *scope,
                         GError **error);
