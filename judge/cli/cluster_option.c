#include "cli/cluster_option.h"

#include "base/file.h"
#include "engine/cluster/cluster.h"

#include <dlfcn.h>

#ifndef CLUSTER_MODULE
#define CLUSTER_MODULE "judge-cluster.so"
#endif

/* How long a batch waits without a worker. */
enum { WAIT_SECONDS = 60 };

static const Range WAIT_RANGE = {1, 1e6, "a number of seconds"};

const Flag CLUSTER_FLAG = {
    .name = "cluster",
    .value = {.name = "URL"},
    .help = "Judge on the workers of this NATS server",
};

const Flag CLUSTER_WAIT_FLAG = {
    .name = "cluster-wait",
    .value = {.name = "SECONDS", .kind = ARGUMENT_NUMBER, .range = &WAIT_RANGE},
    .help = "Give JE after so long without a worker",
};

void *cluster_option_load_function(const char *function, GError **error)
{
    g_autofree char *path = file_beside_judge(CLUSTER_MODULE);
    void *module = dlopen(path, RTLD_LAZY);
    void *found = module ? dlsym(module, function) : NULL;
    if (!found) {
        error_input(error, "--cluster needs libnats (sudo apt-get install libnats-dev): %s",
                    dlerror());
    }
    return found;
}

static Executor *connect_to_cluster(const Invocation *invocation, ClusterUse use, GError **error)
{
    typeof(cluster_connect) *connect = cluster_option_load_function("cluster_connect", error);
    if (!connect) {
        return NULL;
    }
    double wait_seconds = invocation_number(invocation, &CLUSTER_WAIT_FLAG,
                                            use == CLUSTER_USE_SERVE ? INFINITY : WAIT_SECONDS);
    return connect(invocation_text(invocation, &CLUSTER_FLAG), wait_seconds, invocation->languages,
                   error);
}

Engine *cluster_option_start_engine(const Invocation *invocation, ClusterUse use, GError **error)
{
    bool is_clustered = invocation_has(invocation, &CLUSTER_FLAG);
    EngineOptions options = invocation->engine;
    options.probes_late = is_clustered && use == CLUSTER_USE_RUN;
    g_autoptr(Engine) engine = engine_new(invocation->languages, options, error);
    if (engine && is_clustered) {
        Executor *executor = connect_to_cluster(invocation, use, error);
        if (!executor) {
            return NULL;
        }
        executor->start(executor, engine);
    }
    return g_steal_pointer(&engine);
}
