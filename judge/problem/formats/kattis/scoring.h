/* A group's scoring, from its settings, by the rules of each version of the package format. */
#pragma once

#include "problem/formats/inherited_settings.h"
#include "problem/formats/loading.h"

/* The score of a submission that passes everything, going by the group's members. */
double scoring_best(const Group *group);

/* Sets the scoring of `group`, whose members are complete and already have theirs. */
bool scoring_read(Loading *loading, Group *group, const Scope *scope, GError **error);

/*
 * In place of all that, where tests have points of their own, or are to share those of a plain
 * problem: each group is their sum. Fails with JUDGE_ERROR_INPUT.
 */
bool scoring_read_marks(const Loading *loading, GError **error);
