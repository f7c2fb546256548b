/* `groups` in judge.yaml: sets of tests that earn their points together or not at all. */
#pragma once

#include "problem/formats/loading.h"

/* Checks what can be checked before the tests are known. */
bool listed_groups_check(const Loading *loading, const Node *settings, GError **error);

/*
 * Once all the tests are there, makes their tree anew: those that are in no group, and then a
 * subtask for each group. Fails with JUDGE_ERROR_INPUT.
 */
bool listed_groups_apply(const Loading *loading, GError **error);
