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

Engine *clustering_start_engine(const Invocation *invocation, GError **error)
{
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    if (!engine || !invocation->cluster) {
        return g_steal_pointer(&engine);
    }
    typeof(cluster_join) *join = clustering_load("cluster_join", error);
    return join && join(engine, invocation->cluster, invocation->cluster_wait_seconds, error)
               ? g_steal_pointer(&engine)
               : NULL;
}
