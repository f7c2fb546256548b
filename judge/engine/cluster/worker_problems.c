#include "engine/cluster/worker_problems.h"

#include "engine/cluster/manifest.h"
#include "engine/problem_tool.h"

/* More than a contest has problems. One that is dropped keeps its files in the cache. */
enum { MAX_READY = 32 };

static void replica_clear(void *data)
{
    Replica *replica = data;
    g_free(replica->lot);
    g_mutex_clear(&replica->loading);
    g_clear_pointer(&replica->problem, problem_free);
}

void replica_unref(Replica *replica)
{
    g_atomic_rc_box_release_full(replica, replica_clear);
}

void replicas_init(Replicas *replicas)
{
    g_mutex_init(&replicas->lock);
    g_queue_init(&replicas->recent);
}

void replicas_clear(Replicas *replicas)
{
    g_queue_clear_full(&replicas->recent, (GDestroyNotify)replica_unref);
    g_mutex_clear(&replicas->lock);
}

static int compare_lot(const void *replica, const void *lot)
{
    return strcmp(((const Replica *)replica)->lot, lot);
}

static Replica *find_or_add(Replicas *replicas, const char *lot)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&replicas->lock);
    GList *link = g_queue_find_custom(&replicas->recent, lot, compare_lot);
    Replica *replica = link ? link->data : g_atomic_rc_box_new0(Replica);
    if (link) {
        g_queue_delete_link(&replicas->recent, link);
    } else {
        replica->lot = g_strdup(lot);
        g_mutex_init(&replica->loading);
    }
    g_queue_push_head(&replicas->recent, replica);
    if (replicas->recent.length > MAX_READY) {
        replica_unref(g_queue_pop_tail(&replicas->recent));
    }
    return g_atomic_rc_box_acquire(replica);
}

static Problem *load(Engine *engine, const char *lot, const Supplier *supplier, GError **error)
{
    g_autoptr(Problem) problem = manifest_unpack(lot, supplier, error);
    if (!problem) {
        return NULL;
    }
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    const char *any_test = problem_test(problem, 0)->input_path;
    return box_config_check_hidden(engine->box_config, any_test, "the cache", error) &&
                   problem_tool_build_all(engine, tools, error)
               ? g_steal_pointer(&problem)
               : NULL;
}

Replica *replicas_get(Replicas *replicas, Engine *engine, const char *lot, const Supplier *supplier,
                      GError **error)
{
    g_autoptr(Replica) replica = find_or_add(replicas, lot);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&replica->loading);
    replica->problem = replica->problem ?: load(engine, lot, supplier, error);
    return replica->problem ? g_steal_pointer(&replica) : NULL;
}

void replicas_forget(Replicas *replicas, Replica *replica)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&replicas->lock);
    if (g_queue_remove(&replicas->recent, replica)) {
        replica_unref(replica);
    }
}
