/* Somewhere other than this machine's boxes where submissions are judged: see cluster/. */
#pragma once

#include "engine/job.h"
#include "engine/submission.h"

typedef struct Executor {
    /* Blocks until there is a verdict, if only JE. Any number of threads may call it at once. */
    Verdict *(*judge)(struct Executor *executor, const Problem *problem,
                      const Submission *submission, const char *name, JobOptions options);

    /* Makes every call of `judge`, now and later, return JE at once. */
    void (*call_off)(struct Executor *executor);

    /* How many submissions it can judge at once. Sets `*trouble` to why none, or to NULL. */
    unsigned (*describe)(struct Executor *executor, char **trouble);

    void (*free)(struct Executor *executor);
} Executor;
