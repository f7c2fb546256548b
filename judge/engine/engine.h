/* Starting and stopping the engine, which every command that judges needs. */
#pragma once

#include "engine/engine_types.h"

/* Fails with JUDGE_ERROR_SYSTEM if there is no sandbox. `languages` must outlive the engine. */
Engine *engine_new(const Languages *languages, EngineOptions options, GError **error);

/* Fails with JUDGE_ERROR_INPUT if submissions could read the cache, which has copies of tests. */
bool engine_check_cache_hidden(const Engine *engine, GError **error);

/* Ends the waits for other machines, now and from now on: those jobs are JE. */
void engine_cancel_remote_jobs(Engine *engine);

/* How many submissions can be judged at once. Sets `*trouble` to why none, or to NULL. */
unsigned engine_capacity(Engine *engine, char **trouble);

/* Every job must have been finished. */
void engine_free(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_free)
