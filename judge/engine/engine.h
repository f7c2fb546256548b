/* Starting and stopping the engine, which every command that judges needs. */
#pragma once

#include "engine/engine_types.h"

/* Fails with JUDGE_ERROR_SYSTEM if there is no sandbox. `languages` must outlive the engine. */
Engine *engine_new(const Languages *languages, EngineOptions options, GError **error);

/* Fails with JUDGE_ERROR_INPUT if submissions could read the cache, which has copies of tests. */
bool engine_check_cache_hidden(const Engine *engine, GError **error);

/* Jobs that wait for another machine, now or later, end at once as JE. */
void engine_cancel_remote_jobs(Engine *engine);

/* How many submissions can be judged at once. If none, `*reason` says why; else it is NULL. */
unsigned engine_capacity(Engine *engine, char **reason);

/* Every job must have been finished. */
void engine_free(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_free)
