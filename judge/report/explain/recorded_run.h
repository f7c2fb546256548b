/* One run of a program, with all that a person needs to see what went wrong. */
#pragma once

#include "engine/outcome.h"
#include "problem/problem.h"

typedef struct {
    const Test *test; /* NULL for a new input */
    GBytes *input;
    GBytes *expected;
    GBytes *actual; /* NULL in a dialogue */
    Outcome outcome;
} RecordedRun;

void recorded_run_free(RecordedRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordedRun, recorded_run_free)

/* Whether the verdicts and the outputs are the same. */
bool recorded_run_has_same_result(const RecordedRun *first, const RecordedRun *second);

/* Frees `*kept`, and moves `*replacement` into its place. */
void recorded_run_replace(RecordedRun **kept, RecordedRun **replacement);
