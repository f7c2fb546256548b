/* --cluster: loading the module that speaks NATS, and starting an engine with or without it. */
#pragma once

#include "cli/cli.h"

/* How long a batch waits without a worker, unless --cluster-wait says otherwise. */
enum { CLUSTERING_WAIT_SECONDS = 60 };

/* One of the functions of cluster/cluster.h. Fails with JUDGE_ERROR_INPUT if libnats is missing. */
void *clustering_load(const char *function, GError **error);

/* An engine that judges at the invocation's cluster, if it names one. */
Engine *clustering_start_engine(const Invocation *invocation, GError **error);
