/* What all judging shares: the languages, the walls, the workers and the gate. */
#pragma once

#include "engine/memory_quota.h"
#include "engine/pool.h"
#include "language/table.h"

typedef struct {
    unsigned jobs;    /* 0 for one a core; never more than that */
    int isolation;    /* an Isolation, or ISOLATION_AUTO */
    bool probes_late; /* the sandbox is tried only if a box turns out to be needed */
} EngineOptions;

typedef struct {
    const Languages *languages;
    BoxConfig *box_config;
    Pool *pool;
    MemoryQuota gate;
    struct Executor *executor; /* owned; NULL to judge submissions in the pool's own boxes */
} Engine;

/* Fails with JUDGE_ERROR_SYSTEM if there is no sandbox. `languages` must outlive the engine. */
Engine *engine_new(const Languages *languages, EngineOptions options, GError **error);

/* Ends the waits for other machines, now and from now on: those jobs are JE. */
void engine_call_off(Engine *engine);

/* How many submissions can be judged at once. Sets `*trouble` to why none, or to NULL. */
unsigned engine_describe(Engine *engine, char **trouble);

/* Every job must have been finished. */
void engine_free(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_free)
