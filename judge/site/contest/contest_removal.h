/* Taking a contest out of a site. */
#pragma once

#include "site/contest/contest.h"

/* With all its submissions and results. Refuses while any of them waits to be judged. */
bool contest_removal_delete(Site *site, const Contest *contest, GError **error);

/*
 * Within a transaction: removes the contests whose folders have left the site. It fails with
 * JUDGE_ERROR_INPUT if a team has submitted to one.
 */
bool contest_removal_follow_files(Site *site, GError **error);
