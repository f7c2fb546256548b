/*
 * Runs that are timed fairly: each waits until there is memory for it, and one that other runs may
 * have slowed past the time limit is made again, alone. A failure of the judge's own gives JE.
 */
#pragma once

#include "engine/engine_types.h"
#include "engine/runner/runner.h"

typedef struct {
    Engine *engine;
    RunSetup setup;
    double margin;       /* the true time is wanted up to so many times the limit; may be 0 */
    bool stops_at_limit; /* for when a TLE would change nothing: it is not checked by a rerun */
} TimedRun;

/* One run for `results`, as runner_run makes it. */
void timed_run_once(const TimedRun *timed, WorkerBoxes *boxes, TestResult *results, size_t count);

/*
 * Runs until the first of `results` is reported, unless it is already. Those of the others that
 * share its run may be reported too.
 */
void timed_run_first(const TimedRun *timed, WorkerBoxes *boxes, TestResult *results, size_t count);
