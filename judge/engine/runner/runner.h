/* Chooses the runner for a test, and calls it. Nothing else needs to know the kinds of problem. */
#pragma once

#include "engine/runner/run.h"

/* Whether a run for `test` may judge other tests too. */
bool runner_judges_many(const RunSetup *setup, const Test *test);

/* Whether a run for `test` also judges `other`, a different test. */
bool runner_shares_run(const RunSetup *setup, const Test *test, const Test *other);

/*
 * Makes one run, whose tests must share it. At least one of them is reported afterwards. If the
 * judge or one of the problem's own programs fails, all of them are, as JE.
 */
void runner_run(const Run *run);
