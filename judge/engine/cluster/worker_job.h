/* One job at a worker, from its claim to its result. */
#pragma once

#include "engine/cluster/streams.h"
#include "engine/cluster/worker_problems.h"

#include <jansson.h>

typedef struct {
    Engine *engine;
    Bus *bus;
    Streams *streams;
    Replicas replicas;
    const char *id;
    const char *name;
    bool is_quiet;

    GMutex lock;
    json_t *card;
    GPtrArray *tickets; /* the names of those that it holds, borrowed */
    GCond job_ended;
    unsigned running;
    unsigned loners; /* jobs that are running, or waiting to run, with no other */
} Worker;

/* Whether SIGINT or SIGTERM has come. */
bool worker_is_stopping(void);

/* Its card as it is now. */
GBytes *worker_card(Worker *worker);

/* A job that cannot be read, claimed or finished is dropped: its client will queue it again. */
void shift_work(Worker *worker, GBytes *job);
