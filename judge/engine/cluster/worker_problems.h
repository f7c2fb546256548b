/* The problems that a worker has ready, by their manifests. Any thread may use them. */
#pragma once

#include "engine/cluster/depot.h"
#include "engine/engine.h"
#include "problem/problem.h"

typedef struct {
    char *lot;
    GMutex loading;
    Problem *problem;
} Replica;

void replica_unref(Replica *replica);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replica, replica_unref)

typedef struct {
    GMutex lock;
    GQueue recent; /* of Replica, the one used last first */
} Replicas;

void replicas_init(Replicas *replicas);
void replicas_clear(Replicas *replicas);

/* Fetches its files and builds its programs, unless it is ready. Not to be called from the pool. */
Replica *replicas_get(Replicas *replicas, Engine *engine, const char *lot, const Supplier *supplier,
                      GError **error);

/* The next to ask for it checks its files again. */
void replicas_forget(Replicas *replicas, Replica *replica);
