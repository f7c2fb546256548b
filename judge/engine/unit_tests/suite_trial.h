/* Trying a suite on the problem's own code, to learn which tests it has and that they are sound. */
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"

typedef struct {
    Engine *engine;
    Problem *problem; /* gets the warnings */
    const Language *language;
    Bundle *files;    /* of the solver, or else of the starter; may be empty */
    const char *name; /* what to call them */
    bool must_pass;   /* they are the solver's */
} SuiteTrial;

/*
 * Of ListedUnitTest: the tests of `test_files`, less any that are skipped on the solver. The result
 * is remembered. Fails with JUDGE_ERROR_INPUT if they cannot be listed, or the solver fails one.
 */
GArray *suite_trial_list(const SuiteTrial *trial, Bundle *test_files, GError **error);
