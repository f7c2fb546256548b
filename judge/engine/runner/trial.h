/* One program on one test, timed fairly: admitted at the gate, and run again alone if need be. */
#pragma once

#include "engine/engine.h"
#include "engine/runner/attempt.h"

typedef struct {
    Engine *engine;
    const Problem *problem;
    const Program *program;
    Limits limits;
    double margin; /* times the time limit up to which the true time is wanted; may be 0 */
    bool hurried;  /* on every test */

    /* As for an Attempt. */
    GBytes **output;
    char **errors;
    bool unchecked;
} Trial;

/*
 * A failure of the judge's own is an outcome too: JE. Where a TLE would change nothing, `hurried`
 * stops the program at the limit and takes its word.
 */
void trial_judge(const Trial *trial, WorkerBoxes *boxes, const Test *test, bool hurried,
                 Outcome *outcome);
