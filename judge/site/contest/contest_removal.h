/* Taking a contest out of a site. */
#pragma once

#include "site/contest/contest.h"

/*
 * Within a transaction: removes the contests whose folders have left the site. It fails with
 * JUDGE_ERROR_INPUT if a team has submitted to one.
 */
bool contest_removal_follow_files(Site *site, GError **error);
