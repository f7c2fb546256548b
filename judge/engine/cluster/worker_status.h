/* What a worker says of itself. It is plain JSON, which any version can read. */
#pragma once

#include "engine/engine.h"

#include <jansson.h>

enum { WORKER_STATUS_INTERVAL_MS = 1000 };

typedef struct {
    const char *id; /* new at each start */
    const char *name;
    const char *version;
    int slots;
    double speed;       /* in rounds a second of a fixed computation */
    json_t *toolchains; /* the version of each language that works, by id */
    json_t *commands;   /* the worker_status_digest_commands of each of those */
    json_t *jobs;       /* of the jobs that it holds */
    int is_leaving;
    json_t *owner; /* of all the above */
} WorkerStatus;

/* Measures this machine, and tries its languages. It has no jobs yet. */
json_t *worker_status_make(Engine *engine, const char *name);

/* NULL if `text` is no status. */
WorkerStatus *worker_status_read(GBytes *text);
void worker_status_free(WorkerStatus *status);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkerStatus, worker_status_free)

/* A short digest of how a language is compiled and run. */
char *worker_status_digest_commands(const Language *language);

/* NULL if the worker lacks the language. */
const char *worker_status_toolchain(const WorkerStatus *status, const char *language);
