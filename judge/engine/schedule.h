/*
 * The tests of one submission, shared among the workers. The worker that owns the job asks for
 * outcomes one by one, as the grading rules call for them. Idle workers run ahead on the tests
 * likely to be asked for next, and are cancelled when a failure makes those needless. So the
 * verdict is what a single worker would reach, and only arrives sooner.
 *
 * Where one run judges many tests (see Runner), a worker claims all of those that have no outcome
 * yet, whichever of them it came for. A cancelled run counts for nothing. So the tests of each run
 * follow from the runs before it, and not from the number of workers.
 */
#pragma once

#include "engine/runner/timed_run.h"

typedef struct Schedule Schedule;

typedef enum {
    LOOK_AHEAD_LIKELY, /* skip what a failure makes needless */
    LOOK_AHEAD_ALL,
    LOOK_AHEAD_SAMPLES,
} LookAhead;

/* `outcomes` has a zeroed Outcome for each test, and gets the results. */
Schedule *schedule_new(const TimedRun *timed, LookAhead look_ahead, GArray *outcomes);

/* Cancels whatever is still running, and waits for it. */
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* The outcome of `test`. Tests are asked for in order, by the owner, who works meanwhile. */
const Outcome *schedule_demand(Schedule *schedule, WorkerBoxes *boxes, const Test *test);
