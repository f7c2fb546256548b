/* test_group.yaml: a group's scoring in the 2025-09 format and its drafts. */
#pragma once

#include "problem/formats/loading.h"

/* `settings` are the group's own, and may be NULL. Fails with JUDGE_ERROR_INPUT. */
bool scoring_2025_read(Loading *loading, Group *group, const Node *settings, GError **error);
