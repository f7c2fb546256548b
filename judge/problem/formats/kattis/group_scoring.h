/* A group's scoring, from its settings, by the rules of each version of the package format. */
#pragma once

#include "problem/formats/loading.h"
#include "problem/formats/settings_scope.h"

/* Sets the scoring of `group`, whose members are complete and already have theirs. */
bool group_scoring_read(Loading *loading, Group *group, const SettingsScope *scope, GError **error);
