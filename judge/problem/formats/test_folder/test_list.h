/*
 * Which tests there are. Of two with one name, the one from the earlier source counts:
 * generators.yaml, `tests` in judge.yaml, the description, and last the files in the data folder.
 */
#pragma once

#include "problem/formats/loading.h"

/* Fills in the loader's `tests`. Fails with JUDGE_ERROR_INPUT, also if there are none. */
bool test_list_load(Loading *loading, GError **error);
