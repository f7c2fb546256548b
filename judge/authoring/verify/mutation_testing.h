/* Testing the tests: which faulty variants of the reference solver they accept. */
#pragma once

#include "authoring/verify/findings.h"
#include "authoring/verify/mutants.h"
#include "engine/job.h"
#include "report/explain/stress_tester.h"

typedef struct {
    Mutant mutant;
    RecordedRun *counterexample; /* an input on which it is wrong; NULL if none was found */
} Survivor;

typedef struct {
    Reference *reference;
    Tool *solver;      /* what the mutants borrow from */
    size_t compiled;   /* how many mutants did */
    GArray *survivors; /* of Survivor */
} MutationResult;

void mutation_testing_free(MutationResult *mutation);

/*
 * The problem must be prepared. Adds an error for each survivor that is shown to be wrong. Returns
 * NULL, and adds what was skipped, if the problem cannot be tested so.
 */
MutationResult *mutation_testing_run(Engine *engine, Problem *problem, JobProgress *progress,
                                     Findings *findings);

/* `solver.c:12: "<" → "<="`. */
char *mutation_testing_describe(const Mutant *mutant);
