#include "site/contest_state.h"

#include "site/accounts.h"
#include "site/clarifications.h"
#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/queue.h"
#include "site/rate_limit.h"
#include "site/scoreboard_cache.h"
#include "site/submissions.h"

static void for_each_group(ContestState *hall, void (*act)(GCond *))
{
    for (size_t index = 0; index < TEAM_GROUPS; index++) {
        act(&hall->group_changed[index]);
    }
}

static GCond *condition_of(ContestState *hall, const Account *account)
{
    return &hall->group_changed[account ? account->team->index % TEAM_GROUPS : 0];
}

ContestState *contest_state_open(const Plan *plan, Engine *engine, ContestStatePrepare *prepare,
                                 GError **error)
{
    g_autoptr(ContestState) hall = g_new(ContestState, 1);
    *hall = (ContestState){
        .plan = plan,
        .engine = engine,
        .prepare = prepare,
        .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
        .editions = g_ptr_array_new_with_free_func((GDestroyNotify)edition_free),
        .posed = g_ptr_array_new_with_free_func(g_free),
        .teams = g_ptr_array_new_with_free_func((GDestroyNotify)team_free),
        .accounts = g_ptr_array_new_with_free_func((GDestroyNotify)account_free),
        .entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free),
        .notes = g_ptr_array_new_with_free_func((GDestroyNotify)note_free),
        .queue = queue_new(),
        .boards = boards_new(),
        .throttles = throttles_new(),
    };
    g_mutex_init(&hall->lock);
    g_cond_init(&hall->changed);
    for_each_group(hall, g_cond_init);
    hall->store = store_open(plan->folder, error);
    g_mutex_lock(&hall->lock);
    bool opened = hall->store && posed_load_all(hall, error) && clock_load(hall, error) &&
                  accounts_load(hall, error) && entries_load(hall, error) &&
                  notes_load(hall, error);
    g_mutex_unlock(&hall->lock);
    return opened ? g_steal_pointer(&hall) : NULL;
}

void contest_state_stop(ContestState *hall)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&hall->lock);
    hall->is_stopping = true;
    g_cond_broadcast(&hall->changed);
    for_each_group(hall, g_cond_broadcast);
    queue_drop_all(hall);
    engine_call_off(hall->engine);
}

void contest_state_free(ContestState *hall)
{
    contest_state_stop(hall);
    engine_free(hall->engine);
    queue_free(hall->queue);
    boards_free(hall->boards);
    g_ptr_array_unref(hall->notes);
    g_ptr_array_unref(hall->entries);
    g_ptr_array_unref(hall->accounts);
    g_ptr_array_unref(hall->teams);
    g_ptr_array_unref(hall->posed);
    g_ptr_array_unref(hall->editions);
    g_hash_table_unref(hall->throttles);
    g_array_unref(hall->changes);
    g_clear_pointer(&hall->store, store_free);
    g_mutex_clear(&hall->lock);
    g_cond_clear(&hall->changed);
    for_each_group(hall, g_cond_clear);
    g_free(hall);
}

void contest_state_announce(ContestState *hall, Change change)
{
    g_array_append_val(hall->changes, change);
    g_cond_broadcast(&hall->changed);
    if (change.kind == CHANGE_ALL || change.kind == CHANGE_NOTE) {
        for_each_group(hall, g_cond_broadcast);
    } else if (change.kind != CHANGE_TEAM) {
        const Entry *entry = hall->entries->pdata[change.index];
        g_cond_broadcast(condition_of(hall, entry->account));
    }
}

bool contest_state_wait(ContestState *hall, gint64 deadline_us)
{
    return !hall->is_stopping && g_cond_wait_until(&hall->changed, &hall->lock, deadline_us) &&
           !hall->is_stopping;
}

/* The span is random, so that the room does not ask for the scoreboard all at once. */
bool contest_state_wait_as(ContestState *hall, const Account *viewer, gint64 deadline_us)
{
    gint64 look_us =
        g_get_monotonic_time() + g_random_int_range(G_USEC_PER_SEC / 4, G_USEC_PER_SEC);
    GCond *condition = account_is_host(viewer) ? &hall->changed : condition_of(hall, viewer);
    if (!hall->is_stopping) {
        g_cond_wait_until(condition, &hall->lock, MIN(deadline_us, look_us));
    }
    return !hall->is_stopping && g_get_monotonic_time() < deadline_us;
}

void *contest_state_item(const GPtrArray *list, gint64 id)
{
    return id >= 1 && id <= list->len ? list->pdata[id - 1] : NULL;
}
