#include "site/contest_state.h"

static void wake_all_groups(ContestState *state)
{
    for (size_t index = 0; index < TEAM_GROUPS; index++) {
        g_cond_broadcast(&state->group_changed[index]);
    }
}

static GCond *condition_of(ContestState *state, const Account *account)
{
    return &state->group_changed[account ? account->team->index % TEAM_GROUPS : 0];
}

void contest_state_announce(ContestState *state, StateChange change)
{
    g_array_append_val(state->changes, change);
    g_cond_broadcast(&state->changed);
    if (change.kind == CHANGE_ALL || change.kind == CHANGE_CLARIFICATION) {
        wake_all_groups(state);
    } else if (change.kind != CHANGE_TEAM) {
        const ContestSubmission *submission = state->submissions->pdata[change.index];
        g_cond_broadcast(condition_of(state, submission->account));
    }
}

void contest_state_end_waits(ContestState *state)
{
    state->is_stopping = true;
    g_cond_broadcast(&state->changed);
    wake_all_groups(state);
}

bool contest_state_wait(ContestState *state, gint64 deadline_us)
{
    if (state->is_stopping) {
        return false;
    }
    bool was_woken = g_cond_wait_until(&state->changed, &state->lock, deadline_us);
    return was_woken && !state->is_stopping;
}

/* The wait has a random length, so that the pages do not all ask for the scoreboard at once. */
bool contest_state_wait_as(ContestState *state, const Account *viewer, gint64 deadline_us)
{
    gint64 wake_us =
        g_get_monotonic_time() + g_random_int_range(G_USEC_PER_SEC / 4, G_USEC_PER_SEC);
    GCond *condition = account_is_host(viewer) ? &state->changed : condition_of(state, viewer);
    if (!state->is_stopping) {
        g_cond_wait_until(condition, &state->lock, MIN(deadline_us, wake_us));
    }
    return !state->is_stopping && g_get_monotonic_time() < deadline_us;
}

void *contest_state_item(const GPtrArray *list, gint64 id)
{
    return id >= 1 && id <= list->len ? list->pdata[id - 1] : NULL;
}
