#include "cli/clustering.h"

#include "base/file.h"
#include "cluster/cluster.h"

#include <dlfcn.h>

#ifndef CLUSTER_MODULE
#define CLUSTER_MODULE "judge-cluster.so"
#endif

static const Range WAIT_RANGE = {1, 1e6, "a number of seconds"};

const Flag CLUSTER_FLAG = {
    .name = "cluster",
    .value = {.name = "URL"},
    .help = "Judge on the workers of this NATS server",
};

const Flag CLUSTER_WAIT_FLAG = {
    .name = "cluster-wait",
    .value = {.name = "SECONDS", .kind = VALUE_NUMBER, .range = &WAIT_RANGE},
    .help = "Give JE after so long without a worker",
};

void *clustering_load(const char *function, GError **error)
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

typedef struct {
    const char *url;
    double wait_seconds;
    const Languages *languages;
    GError *error;
} Connecting;

static void *connect_to_cluster(void *data)
{
    Connecting *connecting = data;
    typeof(cluster_connect) *connect = clustering_load("cluster_connect", &connecting->error);
    return connect ? connect(connecting->url, connecting->wait_seconds, connecting->languages,
                             &connecting->error)
                   : NULL;
}

/* Loading OpenSSL and connecting take as long as starting the first box, so they run beside it. */
Engine *clustering_start_engine(const Invocation *invocation, double wait_seconds, GError **error)
{
    if (!invocation_has(invocation, &CLUSTER_FLAG)) {
        return engine_new(invocation->languages, invocation->engine, error);
    }
    Connecting connecting = {
        .url = invocation_text(invocation, &CLUSTER_FLAG),
        .wait_seconds = invocation_number(invocation, &CLUSTER_WAIT_FLAG, wait_seconds),
        .languages = invocation->languages,
    };
    GThread *thread = g_thread_new("connecting", connect_to_cluster, &connecting);
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    Executor *executor = g_thread_join(thread);
    g_autoptr(GError) cause = connecting.error;
    if (engine && executor) {
        executor->start(executor, engine);
        return g_steal_pointer(&engine);
    }
    if (executor) {
        executor->free(executor);
    } else if (engine) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return NULL;
}
