/* Somewhere other than this machine's boxes where submissions are judged: see cluster/. */
#pragma once

#include "engine/job_options.h"
#include "engine/submission.h"

typedef struct Executor {
    const char *name; /* which one it is, with no secret in it */

    /* Once, before all but `free`. The engine owns it from then on. */
    void (*start)(struct Executor *executor, Engine *engine);

    /* Blocks until there is a verdict. Any number of threads may call it at once. */
    Verdict *(*judge)(struct Executor *executor, const Problem *problem,
                      const Submission *submission, const char *name, JobOptions options,
                      GError **error);

    /* As engine_cancel_remote_jobs and engine_capacity. */
    void (*cancel_jobs)(struct Executor *executor);
    unsigned (*capacity)(struct Executor *executor, char **reason);

    /* A text that covers each toolchain that it has had for a language. It may wait for one. */
    char *(*describe_toolchain)(struct Executor *executor, const Language *language);

    void (*free)(struct Executor *executor);
} Executor;
