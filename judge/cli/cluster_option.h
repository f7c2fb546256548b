/* --cluster: loading the module that speaks NATS, and starting an engine with or without it. */
#pragma once

#include "cli/cli.h"

extern const Flag CLUSTER_FLAG;
extern const Flag CLUSTER_WAIT_FLAG;

typedef enum {
    CLUSTER_USE_RUN,   /* may need no sandbox of its own */
    CLUSTER_USE_BATCH, /* also validates or explains, in its own sandbox */
    CLUSTER_USE_SERVE, /* the same, and waits for a worker for ever */
} ClusterUse;

/* One of the functions of cluster/cluster.h. Fails with JUDGE_ERROR_INPUT if libnats is missing. */
void *cluster_option_load_function(const char *function, GError **error);

/* An engine that judges at the invocation's cluster, if it names one. */
Engine *cluster_option_start_engine(const Invocation *invocation, ClusterUse use, GError **error);
