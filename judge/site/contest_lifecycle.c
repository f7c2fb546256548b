#include "site/contest_lifecycle.h"

#include "site/accounts.h"
#include "site/clarification.h"
#include "site/clock_control.h"
#include "site/contest_problems.h"
#include "site/contest_submission.h"
#include "site/judging_queue.h"
#include "site/scoreboard_cache.h"

/* Each step refers to what those before it loaded. */
static bool load(ContestState *state, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&state->lock);
    return contest_problems_load(state, error) && clock_control_load(state, error) &&
           accounts_load(state, error) && contest_submission_load_all(state, error) &&
           clarification_load_all(state, error);
}

ContestState *contest_lifecycle_open(const ContestConfig *config, Engine *engine,
                                     ContestStatePrepare *prepare, GError **error)
{
    g_autoptr(ContestState) state = g_new(ContestState, 1);
    *state = (ContestState){
        .config = config,
        .engine = engine,
        .prepare = prepare,
        .changes = g_array_new(FALSE, FALSE, sizeof(StateChange)),
        .problem_versions =
            g_ptr_array_new_with_free_func((GDestroyNotify)contest_problems_free_version),
        .problems = g_ptr_array_new_with_free_func(g_free),
        .teams = g_ptr_array_new_with_free_func((GDestroyNotify)account_team_free),
        .accounts = g_ptr_array_new_with_free_func((GDestroyNotify)account_free),
        .submissions = g_ptr_array_new_with_free_func((GDestroyNotify)contest_submission_free),
        .clarifications = g_ptr_array_new_with_free_func((GDestroyNotify)clarification_free),
        .queue = judging_queue_new(),
        .scoreboard_cache = scoreboard_cache_new(),
        .rate_limits = rate_limit_new(),
    };
    g_mutex_init(&state->lock);
    g_cond_init(&state->changed);
    for (size_t index = 0; index < TEAM_GROUPS; index++) {
        g_cond_init(&state->group_changed[index]);
    }
    state->store = store_open(config->folder, error);
    if (!state->store || !load(state, error)) {
        return NULL;
    }
    return g_steal_pointer(&state);
}

void contest_lifecycle_stop(ContestState *state)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&state->lock);
    contest_state_end_waits(state);
    judging_queue_drop_all(state);
    engine_cancel_remote_jobs(state->engine);
}

void contest_lifecycle_close(ContestState *state)
{
    contest_lifecycle_stop(state);
    engine_free(state->engine);
    judging_queue_free(state->queue);
    scoreboard_cache_free(state->scoreboard_cache);
    g_ptr_array_unref(state->clarifications);
    g_ptr_array_unref(state->submissions);
    g_ptr_array_unref(state->accounts);
    g_ptr_array_unref(state->teams);
    g_ptr_array_unref(state->problems);
    g_ptr_array_unref(state->problem_versions);
    rate_limit_free(state->rate_limits);
    g_array_unref(state->changes);
    g_clear_pointer(&state->store, store_free);
    g_mutex_clear(&state->lock);
    g_cond_clear(&state->changed);
    for (size_t index = 0; index < TEAM_GROUPS; index++) {
        g_cond_clear(&state->group_changed[index]);
    }
    g_free(state);
}
