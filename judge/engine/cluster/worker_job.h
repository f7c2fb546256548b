/* One job at a worker, from its claim to its result. */
#pragma once

#include "engine/cluster/jetstream.h"
#include "engine/cluster/worker_problems.h"

#include <jansson.h>

typedef struct {
    Engine *engine;
    Connection *connection;
    JetStream *jetstream;
    WorkerProblems problems;
    const char *id;
    const char *name;
    bool is_quiet;

    GMutex lock;
    json_t *status;
    GPtrArray *jobs; /* the names of those that it holds, borrowed */
    GCond job_ended;
    unsigned running;
    unsigned exclusive_jobs; /* jobs that are running, or waiting to run, with no other */
} Worker;

/* Whether SIGINT or SIGTERM has come. */
bool worker_is_stopping(void);

/* Its status as it is now. */
GBytes *worker_current_status(Worker *worker);

/* A job that cannot be read, claimed or finished is dropped: its client will queue it again. */
void worker_job_run(Worker *worker, GBytes *job);
