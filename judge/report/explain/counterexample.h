/* Looking for a small valid input on which a program fails. */
#pragma once

#include "report/explain/stress_tester.h"

typedef struct {
    VerdictCode wanted;  /* or VERDICT_NOT_RUN for any failure but a timeout */
    const Test *failing; /* a test that is known to fail, or NULL */
    bool use_secrets;    /* the result may be, or come from, a secret test or a generator */
} CounterexampleOptions;

typedef struct {
    RecordedRun *found; /* confirmed; or NULL */
    bool unsteady;      /* the program gave different results for one input */
    bool unfinished;    /* a failure was found, but there was no time to confirm it */
    unsigned tried;     /* new inputs */
} CounterexampleResult;

void counterexample_result_clear(CounterexampleResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CounterexampleResult, counterexample_result_clear)

/* Tries the tests, then new inputs, until the tester's time is up. The caller clears the result. */
CounterexampleResult counterexample_search(const StressTester *tester,
                                           CounterexampleOptions options);
