/* What all judging shares: the languages, the sandbox, the workers and the memory quota. */
#pragma once

#include "engine/memory_quota.h"
#include "engine/pool.h"
#include "language/languages.h"

typedef struct {
    unsigned jobs;    /* 0 for one a core; never more than that */
    int isolation;    /* an Isolation, or ISOLATION_AUTO */
    bool probes_late; /* the sandbox is tried only if a box turns out to be needed */
} EngineOptions;

typedef struct {
    const Languages *languages;
    int wanted_isolation; /* as in EngineOptions */
    BoxConfig *box_config;
    Pool *pool;
    MemoryQuota memory_quota;
    struct Executor *executor; /* owned; NULL to judge submissions in the pool's own boxes */
} Engine;
