/*
 * The tests of one submission, shared among the workers. The worker that owns the job asks for
 * outcomes one by one, as the grading rules call for them. Idle workers run ahead on the tests
 * likely to be asked for next, and are called off when a failure makes those needless. So the
 * verdict is what a single worker would reach, and only arrives sooner.
 */
#pragma once

#include "engine/runner/trial.h"

typedef struct Schedule Schedule;

typedef enum {
    LOOK_AHEAD_LIKELY, /* skip what a failure makes needless */
    LOOK_AHEAD_ALL,
    LOOK_AHEAD_SAMPLES,
} LookAhead;

/* `outcomes` has a zeroed Outcome for each test, and gets the results. */
Schedule *schedule_new(const Trial *trial, LookAhead look_ahead, GArray *outcomes);

/* Calls off whatever is still running, and waits for it. */
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* The outcome of `test`. Tests are asked for in order, by the owner, who works meanwhile. */
const Outcome *schedule_demand(Schedule *schedule, WorkerBoxes *boxes, const Test *test);
