/* --cluster: loading the module that speaks NATS, and starting an engine with or without it. */
#pragma once

#include "cli/cli.h"

extern const Flag CLUSTER_FLAG;
extern const Flag CLUSTER_WAIT_FLAG;

/* How long a batch waits without a worker. */
enum { CLUSTERING_WAIT_SECONDS = 60 };

/* One of the functions of cluster/cluster.h. Fails with JUDGE_ERROR_INPUT if libnats is missing. */
void *clustering_load(const char *function, GError **error);

/*
 * An engine that judges at the invocation's cluster, if it names one. It waits `wait_seconds` for a
 * worker, unless --cluster-wait says otherwise.
 */
Engine *clustering_start_engine(const Invocation *invocation, double wait_seconds, GError **error);
