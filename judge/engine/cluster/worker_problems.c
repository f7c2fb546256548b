#include "engine/cluster/worker_problems.h"

#include "engine/problem_tool.h"
#include "problem/snapshot/manifest.h"

/* More than a contest has problems. One that is dropped keeps its files in the cache. */
enum { MAX_READY = 32 };

static void worker_problem_clear(void *data)
{
    WorkerProblem *ready = data;
    g_free(ready->key);
    g_mutex_clear(&ready->loading);
    g_clear_pointer(&ready->problem, problem_free);
}

void worker_problem_unref(WorkerProblem *ready)
{
    g_atomic_rc_box_release_full(ready, worker_problem_clear);
}

void worker_problems_init(WorkerProblems *problems)
{
    g_mutex_init(&problems->lock);
    g_queue_init(&problems->recent);
}

void worker_problems_clear(WorkerProblems *problems)
{
    g_queue_clear_full(&problems->recent, (GDestroyNotify)worker_problem_unref);
    g_mutex_clear(&problems->lock);
}

static int compare_key(const void *ready, const void *key)
{
    return strcmp(((const WorkerProblem *)ready)->key, key);
}

static WorkerProblem *find_or_add(WorkerProblems *problems, const char *key)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&problems->lock);
    GList *link = g_queue_find_custom(&problems->recent, key, compare_key);
    WorkerProblem *ready = NULL;
    if (link) {
        ready = link->data;
        g_queue_delete_link(&problems->recent, link);
    } else {
        ready = g_atomic_rc_box_new0(WorkerProblem);
        ready->key = g_strdup(key);
        g_mutex_init(&ready->loading);
    }
    g_queue_push_head(&problems->recent, ready);
    if (problems->recent.length > MAX_READY) {
        worker_problem_unref(g_queue_pop_tail(&problems->recent));
    }
    return g_atomic_rc_box_acquire(ready);
}

static Problem *load(Engine *engine, const RequestedProblem *requested, const BlobSource *source,
                     GError **error)
{
    g_autoptr(GBytes) manifest = blob_read(requested->manifest, G_MAXSIZE);
    g_autoptr(Problem) problem = manifest_decode(manifest, source, error);
    if (!problem) {
        return NULL;
    }
    g_free(problem->name);
    problem->name = g_strdup(requested->name);
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    if (g_strv_length(requested->program_paths) != tools->len) {
        error_system(error, "the job names other programs than its problem has");
        return NULL;
    }
    for (size_t index = 0; index < tools->len; index++) {
        ((Tool *)tools->pdata[index])->path = g_strdup(requested->program_paths[index]);
    }
    if (!engine_check_cache_hidden(engine, error) ||
        !problem_tool_build_all(engine, tools, error)) {
        return NULL;
    }
    return g_steal_pointer(&problem);
}

WorkerProblem *worker_problems_get(WorkerProblems *problems, Engine *engine,
                                   const RequestedProblem *requested, const BlobSource *source,
                                   GError **error)
{
    g_autofree char *key = g_strjoin(" ", blob_name(requested->manifest), requested->name, NULL);
    g_autoptr(WorkerProblem) ready = find_or_add(problems, key);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&ready->loading);
    if (!ready->problem) {
        ready->problem = load(engine, requested, source, error);
    }
    return ready->problem ? g_steal_pointer(&ready) : NULL;
}

void worker_problems_forget(WorkerProblems *problems, WorkerProblem *ready)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&problems->lock);
    if (g_queue_remove(&problems->recent, ready)) {
        worker_problem_unref(ready);
    }
}
