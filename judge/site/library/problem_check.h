/* Checking a problem for a host, as `judge verify` does. */
#pragma once

#include "problem/formats/find.h"
#include "site/site.h"

/*
 * The line of findings of `verify --json`, with `checked_ms` and with `submissions`: [{name,
 * expected, verdict, mismatch, reason}]. `is_usable` tells whether a contest can have the problem.
 * It uses the workers, so it is not for a worker, or within a transaction.
 */
json_t *problem_check_run(Site *site, const ProblemLocation *location);
