/* Picking bundled problems for a new contest. */
#pragma once

#include "problem/catalogue.h"

/*
 * The ids of `count` of them, without those that a contest in a folder beside `folder` lists.
 * `filter.used` is not read. Fails with JUDGE_ERROR_INPUT.
 */
GStrv contest_problems_pick(const char *folder, CatalogueFilter filter, unsigned count,
                            GError **error);
