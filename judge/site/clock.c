#include "site/clock.h"

#include "site/submissions.h"

/* CLICS needs every contest to have a length, so practice lasts a century. */
#define PRACTICE_MS (G_GINT64_CONSTANT(876000) * 60 * 60 * 1000)

gint64 clock_now_ms(void)
{
    return g_get_real_time() / 1000;
}

gint64 clock_start_ms(const ContestState *hall)
{
    return hall->clock.started_ms ?: hall->plan->start_ms;
}

gint64 clock_contest_ms(const ContestState *hall, gint64 unix_ms)
{
    return clock_start_ms(hall) ? unix_ms - clock_start_ms(hall) : 0;
}

static gint64 elapsed_ms(const ContestState *hall)
{
    return clock_contest_ms(hall, clock_now_ms());
}

static gint64 planned_freeze_ms(const ContestState *hall)
{
    const Plan *plan = hall->plan;
    return plan->freeze_ms ? plan->duration_ms + hall->clock.extension_ms - plan->freeze_ms
                           : NEVER_MS;
}

Rules clock_rules(const ContestState *hall)
{
    const Plan *plan = hall->plan;
    Rules rules = {plan->by_score, plan->penalty_minutes, PRACTICE_MS, NEVER_MS};
    if (!plan->is_practice) {
        rules.duration_ms = plan->duration_ms + hall->clock.extension_ms;
        rules.freeze_ms =
            hall->clock.freeze_at_ms < 0 ? planned_freeze_ms(hall) : hall->clock.freeze_at_ms;
    }
    return rules;
}

Phase clock_phase(const ContestState *hall)
{
    if (!clock_start_ms(hall) || elapsed_ms(hall) < 0) {
        return PHASE_BEFORE;
    }
    return elapsed_ms(hall) < clock_rules(hall).duration_ms ? PHASE_RUNNING : PHASE_OVER;
}

bool clock_has_frozen(const ContestState *hall)
{
    return clock_phase(hall) != PHASE_BEFORE && elapsed_ms(hall) >= clock_rules(hall).freeze_ms;
}

bool clock_is_frozen(const ContestState *hall)
{
    return clock_has_frozen(hall) && !hall->clock.thawed_ms;
}

bool clock_shows_solutions(const ContestState *hall)
{
    return hall->plan->is_practice || clock_phase(hall) == PHASE_OVER;
}

/* A number that changes at the start, the freeze and the end. */
static unsigned find_stage(const ContestState *hall)
{
    return clock_phase(hall) * 2 + clock_has_frozen(hall);
}

void clock_tick(ContestState *hall)
{
    if (hall->stage != find_stage(hall)) {
        hall->stage = find_stage(hall);
        contest_state_announce(hall, (Change){.kind = CHANGE_ALL});
    }
}

static bool set(ContestState *hall, Clock clock, GError **error)
{
    if (!store_change(hall->store, error,
                      "UPDATE clock SET started_ms = ?, extension_ms = ?, freeze_at_ms = ?,"
                      " thawed_ms = ?, finalized_ms = ?",
                      "iiiii", clock.started_ms, clock.extension_ms, clock.freeze_at_ms,
                      clock.thawed_ms, clock.finalized_ms)) {
        return false;
    }
    hall->clock = clock;
    hall->stage = find_stage(hall);
    contest_state_announce(hall, (Change){.kind = CHANGE_ALL});
    return true;
}

static bool read_row(ContestState *hall, GError **error)
{
    g_autoptr(Rows) rows = store_select(
        hall->store, error,
        "SELECT started_ms, extension_ms, freeze_at_ms, thawed_ms, finalized_ms FROM clock", "");
    while (store_next(rows, error)) {
        hall->clock = (Clock){
            .started_ms = sqlite3_column_int64(rows, 0),
            .extension_ms = sqlite3_column_int64(rows, 1),
            .freeze_at_ms = sqlite3_column_int64(rows, 2),
            .thawed_ms = sqlite3_column_int64(rows, 3),
            .finalized_ms = sqlite3_column_int64(rows, 4),
        };
    }
    return !*error;
}

bool clock_load(ContestState *hall, GError **error)
{
    if (!read_row(hall, error)) {
        return false;
    }
    bool starts_by_itself = hall->plan->is_practice && !clock_start_ms(hall);
    return !starts_by_itself || clock_start(hall, error);
}

bool clock_start(ContestState *hall, GError **error)
{
    if (clock_phase(hall) != PHASE_BEFORE) {
        return refuse(error, REFUSED_CONFLICT, "the contest has already started");
    }
    Clock clock = hall->clock;
    clock.started_ms = clock_now_ms();
    return set(hall, clock, error);
}

static bool check_timed(const ContestState *hall, GError **error)
{
    if (hall->plan->is_practice) {
        return refuse(error, REFUSED_CONFLICT, "practice has no clock");
    }
    return clock_phase(hall) != PHASE_OVER ||
           refuse(error, REFUSED_CONFLICT, "the contest is over, and its editorials are open");
}

/* A freeze that has begun stays where it is; a later one keeps its distance from the end. */
bool clock_extend(ContestState *hall, gint64 span_ms, GError **error)
{
    Clock clock = hall->clock;
    clock.extension_ms += span_ms;
    if (clock_has_frozen(hall)) {
        clock.freeze_at_ms = clock_rules(hall).freeze_ms;
    }
    return check_timed(hall, error) && set(hall, clock, error);
}

bool clock_freeze(ContestState *hall, GError **error)
{
    Clock clock = hall->clock;
    clock.freeze_at_ms = elapsed_ms(hall);
    if (clock_phase(hall) == PHASE_BEFORE || clock_has_frozen(hall)) {
        return refuse(error, REFUSED_CONFLICT, "the contest has not started, or is already frozen");
    }
    return check_timed(hall, error) && set(hall, clock, error);
}

/*
 * CLICS knows a thaw only after the end. Before it, the freeze is called off, and that of
 * contest.yaml still comes if it lies ahead.
 */
bool clock_unfreeze(ContestState *hall, GError **error)
{
    if (!clock_is_frozen(hall)) {
        return refuse(error, REFUSED_CONFLICT, "the scoreboard is not frozen");
    }
    Clock clock = hall->clock;
    if (clock_phase(hall) == PHASE_OVER) {
        clock.thawed_ms = clock_now_ms();
    } else {
        clock.freeze_at_ms = planned_freeze_ms(hall) > elapsed_ms(hall) ? -1 : NEVER_MS;
    }
    return set(hall, clock, error);
}

bool clock_finalize(ContestState *hall, GError **error)
{
    if (clock_phase(hall) != PHASE_OVER || hall->clock.finalized_ms) {
        return refuse(error, REFUSED_CONFLICT, "the contest is not over, or is already final");
    }
    for (size_t index = 0; index < hall->entries->len; index++) {
        const Entry *entry = hall->entries->pdata[index];
        if (entry_is_ranked(hall, entry) && entry->code >= VERDICT_JE) {
            return refuse(error, REFUSED_CONFLICT, "submission %zu %s", index + 1,
                          entry->code == VERDICT_JE ? "is a judge error; rejudge it first"
                                                    : "is not judged yet");
        }
    }
    Clock clock = hall->clock;
    clock.finalized_ms = clock_now_ms();
    return set(hall, clock, error);
}
