#include "engine/engine.h"

#include "base/cache.h"
#include "box/isolation_probe.h"
#include "engine/executor.h"
#include "engine/machine.h"

Engine *engine_new(const Languages *languages, EngineOptions options, GError **error)
{
    g_auto(GStrv) roots = languages_roots(languages);
    g_autoptr(BoxConfig) box_config = box_config_new(roots);
    g_autoptr(WorkerBoxes) first = worker_boxes_new(box_config);
    if (options.probes_late) {
        isolation_probe_later(box_config, options.isolation);
    } else if (!isolation_probe_choose(box_config, first->by_role[ROLE_RUN], options.isolation,
                                       error)) {
        return NULL;
    }
    unsigned cores = machine_cores();
    Engine *engine = g_new0(Engine, 1);
    engine->languages = languages;
    engine->wanted_isolation = options.isolation;
    engine->box_config = g_steal_pointer(&box_config);
    engine->pool = pool_new(engine->box_config, g_steal_pointer(&first),
                            options.jobs > 0 ? MIN(options.jobs, cores) : cores);
    memory_quota_init(&engine->memory_quota, machine_free_kib());
    return engine;
}

bool engine_check_cache_hidden(const Engine *engine, GError **error)
{
    g_autofree char *folder = cache_path("");
    return !folder ||
           box_config_check_hidden(engine->box_config, folder, "the cache (XDG_CACHE_HOME)", error);
}

void engine_cancel_remote_jobs(Engine *engine)
{
    if (engine->executor) {
        engine->executor->cancel_jobs(engine->executor);
    }
}

unsigned engine_capacity(Engine *engine, char **reason)
{
    *reason = NULL;
    if (engine->executor) {
        return engine->executor->capacity(engine->executor, reason);
    }
    return pool_size(engine->pool);
}

void engine_free(Engine *engine)
{
    engine_cancel_remote_jobs(engine);
    pool_free(engine->pool);
    if (engine->executor) {
        engine->executor->free(engine->executor);
    }
    box_config_free(engine->box_config);
    memory_quota_clear(&engine->memory_quota);
    g_free(engine);
    cache_trim();
}
