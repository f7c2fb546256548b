/* Looking for a small valid input on which the lab's program fails. */
#pragma once

#include "report/explain/lab.h"

typedef struct {
    VerdictCode wanted;  /* or VERDICT_NOT_RUN for any failure but a timeout */
    const Test *failing; /* a test that is known to fail, or NULL */
    bool use_secrets;    /* the result may be, or come from, a secret test or a generator */
} SearchOptions;

typedef struct {
    Probe *found;    /* confirmed; or NULL */
    bool unsteady;   /* the program gave different results for one input */
    bool unfinished; /* a failure was found, but there was no time to confirm it */
    unsigned tried;  /* new inputs */
} SearchResult;

void search_result_clear(SearchResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SearchResult, search_result_clear)

/* Tries the tests, then new inputs, until the lab's time is up. The caller clears the result. */
SearchResult search_counterexample(const Lab *lab, SearchOptions options);
