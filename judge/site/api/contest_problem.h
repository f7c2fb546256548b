/* Loading a contest's problem for a request. */
#pragma once

#include "site/contest/access.h"
#include "site/problem_cache.h"

/*
 * Refuses as access_find_problem does. Why a problem cannot be loaded may quote its tests, so only
 * a host is told.
 */
ProblemVersion *contest_problem_open(const Access *access, const char *id, GError **error);
