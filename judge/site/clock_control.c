#include "site/clock_control.h"

#include "site/clock.h"
#include "site/contest_submission.h"

/* In the clock's freeze_at_ms: contest.yaml decides when the freeze begins. */
enum { FREEZE_AS_CONFIGURED = -1 };

static bool save_clock(ContestState *state, ContestClock clock, GError **error)
{
    if (!store_change(state->store, error,
                      "UPDATE clock SET started_ms = ?, extension_ms = ?, freeze_at_ms = ?,"
                      " thawed_ms = ?, finalized_ms = ?",
                      "iiiii", clock.started_ms, clock.extension_ms, clock.freeze_at_ms,
                      clock.thawed_ms, clock.finalized_ms)) {
        return false;
    }
    clock_set(state, clock);
    return true;
}

static bool read_row(ContestState *state, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        state->store, error,
        "SELECT started_ms, extension_ms, freeze_at_ms, thawed_ms, finalized_ms FROM clock", "");
    while (store_next(rows, error)) {
        state->clock = (ContestClock){
            .started_ms = sqlite3_column_int64(rows, 0),
            .extension_ms = sqlite3_column_int64(rows, 1),
            .freeze_at_ms = sqlite3_column_int64(rows, 2),
            .thawed_ms = sqlite3_column_int64(rows, 3),
            .finalized_ms = sqlite3_column_int64(rows, 4),
        };
    }
    return !*error;
}

bool clock_control_load(ContestState *state, GError **error)
{
    if (!read_row(state, error)) {
        return false;
    }
    if (state->config->is_practice && !clock_start_ms(state)) {
        return clock_control_start(state, error);
    }
    return true;
}

bool clock_control_start(ContestState *state, GError **error)
{
    if (clock_phase(state) != PHASE_BEFORE) {
        return refusal_set(error, REFUSED_CONFLICT, "the contest has already started");
    }
    ContestClock clock = state->clock;
    clock.started_ms = clock_now_ms();
    return save_clock(state, clock, error);
}

static bool check_adjustable(const ContestState *state, GError **error)
{
    if (state->config->is_practice) {
        return refusal_set(error, REFUSED_CONFLICT, "practice has no clock");
    }
    if (clock_phase(state) == PHASE_OVER) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the contest is over, and its editorials are open");
    }
    return true;
}

/* A freeze that has begun stays where it is; a later one keeps its distance from the end. */
bool clock_control_extend(ContestState *state, gint64 span_ms, GError **error)
{
    if (!check_adjustable(state, error)) {
        return false;
    }
    ContestClock clock = state->clock;
    clock.extension_ms += span_ms;
    if (clock_has_frozen(state)) {
        clock.freeze_at_ms = clock_rules(state).freeze_ms;
    }
    return save_clock(state, clock, error);
}

bool clock_control_freeze(ContestState *state, GError **error)
{
    if (clock_phase(state) == PHASE_BEFORE || clock_has_frozen(state)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the contest has not started, or is already frozen");
    }
    if (!check_adjustable(state, error)) {
        return false;
    }
    ContestClock clock = state->clock;
    clock.freeze_at_ms = clock_elapsed_ms(state);
    return save_clock(state, clock, error);
}

bool clock_control_unfreeze(ContestState *state, GError **error)
{
    if (!clock_is_frozen(state)) {
        return refusal_set(error, REFUSED_CONFLICT, "the scoreboard is not frozen");
    }
    /* CLICS allows a thaw only after the end. Before it, the freeze is cancelled instead. */
    ContestClock clock = state->clock;
    if (clock_phase(state) == PHASE_OVER) {
        clock.thawed_ms = clock_now_ms();
    } else if (clock_configured_freeze_ms(state) > clock_elapsed_ms(state)) {
        clock.freeze_at_ms = FREEZE_AS_CONFIGURED;
    } else {
        clock.freeze_at_ms = NEVER_MS;
    }
    return save_clock(state, clock, error);
}

static bool check_all_judged(const ContestState *state, GError **error)
{
    for (size_t index = 0; index < state->submissions->len; index++) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        if (!contest_submission_is_ranked(state, submission)) {
            continue;
        }
        if (submission->code == VERDICT_JE) {
            return refusal_set(error, REFUSED_CONFLICT,
                               "submission %zu is a judge error; rejudge it first", index + 1);
        }
        if (submission->code == VERDICT_NOT_RUN) {
            return refusal_set(error, REFUSED_CONFLICT, "submission %zu is not judged yet",
                               index + 1);
        }
    }
    return true;
}

bool clock_control_finalize(ContestState *state, GError **error)
{
    if (clock_phase(state) != PHASE_OVER || state->clock.finalized_ms) {
        return refusal_set(error, REFUSED_CONFLICT, "the contest is not over, or is already final");
    }
    if (!check_all_judged(state, error)) {
        return false;
    }
    ContestClock clock = state->clock;
    clock.finalized_ms = clock_now_ms();
    return save_clock(state, clock, error);
}
