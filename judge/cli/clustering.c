#include "cli/clustering.h"

#include "base/file.h"
#include "cluster/cluster.h"

#include <dlfcn.h>

#ifndef CLUSTER_MODULE
#define CLUSTER_MODULE "judge-cluster.so"
#endif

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
    const Invocation *invocation;
    GError *error;
} Connecting;

static void *connect_to_cluster(void *data)
{
    Connecting *connecting = data;
    const Invocation *invocation = connecting->invocation;
    typeof(cluster_connect) *connect = clustering_load("cluster_connect", &connecting->error);
    return connect ? connect(invocation->cluster, invocation->cluster_wait_seconds,
                             invocation->languages, &connecting->error)
                   : NULL;
}

/* Loading OpenSSL and connecting take as long as starting the first box, so they run beside it. */
Engine *clustering_start_engine(const Invocation *invocation, GError **error)
{
    if (!invocation->cluster) {
        return engine_new(invocation->languages, invocation->engine, error);
    }
    Connecting connecting = {invocation, NULL};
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
