#include "site/contest/clock_control.h"

#include "site/contest/submission.h"

/* Each action changes `contest->clock`, which is then stored. */
typedef struct {
    Site *site;
    Contest *contest;
    gint64 now_ms;
    gint64 span_ms;
} ClockChange;

static ContestPhase phase_of(const ClockChange *change)
{
    return clock_phase(change->contest, change->now_ms);
}

static bool start(const ClockChange *change, GError **error)
{
    if (phase_of(change) != PHASE_BEFORE) {
        return refusal_set(error, REFUSED_CONFLICT, "the contest has already started");
    }
    change->contest->clock.started_ms = change->now_ms;
    return true;
}

static bool check_adjustable(const ClockChange *change, GError **error)
{
    if (change->contest->rules.is_practice) {
        return refusal_set(error, REFUSED_CONFLICT, "practice has no clock");
    }
    if (phase_of(change) == PHASE_OVER) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the contest is over, and its editorials are open");
    }
    return true;
}

/* A freeze that has begun stays where it is; a later one keeps its distance from the end. */
static bool extend(const ClockChange *change, GError **error)
{
    Contest *contest = change->contest;
    if (!check_adjustable(change, error)) {
        return false;
    }
    if (clock_has_frozen(contest, change->now_ms)) {
        contest->clock.freeze_at_ms = clock_rules(contest).freeze_ms;
    }
    contest->clock.extension_ms += change->span_ms;
    return true;
}

/* A freeze that has not begun never does. */
static bool end(const ClockChange *change, GError **error)
{
    Contest *contest = change->contest;
    if (phase_of(change) == PHASE_BEFORE) {
        return refusal_set(error, REFUSED_CONFLICT, "the contest has not started");
    }
    if (!check_adjustable(change, error)) {
        return false;
    }
    bool has_frozen = clock_has_frozen(contest, change->now_ms);
    contest->clock.freeze_at_ms = has_frozen ? clock_rules(contest).freeze_ms : NEVER_MS;
    contest->clock.extension_ms =
        clock_contest_ms(contest, change->now_ms) - contest->rules.duration_ms;
    return true;
}

static bool freeze(const ClockChange *change, GError **error)
{
    Contest *contest = change->contest;
    if (phase_of(change) == PHASE_BEFORE || clock_has_frozen(contest, change->now_ms)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the contest has not started, or is already frozen");
    }
    if (!check_adjustable(change, error)) {
        return false;
    }
    contest->clock.freeze_at_ms = clock_contest_ms(contest, change->now_ms);
    return true;
}

/* CLICS allows a thaw only after the end. Before it, the freeze is cancelled instead. */
static bool unfreeze(const ClockChange *change, GError **error)
{
    Contest *contest = change->contest;
    if (!clock_is_frozen(contest, change->now_ms)) {
        return refusal_set(error, REFUSED_CONFLICT, "the scoreboard is not frozen");
    }
    if (phase_of(change) == PHASE_OVER) {
        contest->clock.thawed_ms = change->now_ms;
    } else if (clock_configured_freeze_ms(contest) > clock_contest_ms(contest, change->now_ms)) {
        contest->clock.freeze_at_ms = FREEZE_AS_CONFIGURED;
    } else {
        contest->clock.freeze_at_ms = NEVER_MS;
    }
    return true;
}

bool clock_control_check_judged(Site *site, const Contest *contest, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error,
                     "SELECT s.id, verdict FROM " CONTEST_COUNTED_SUBMISSIONS
                     " JOIN contest_problems USING (contest, problem)"
                     " WHERE NOT t.is_hidden AND (verdict IS NULL OR verdict = 'JE') ORDER BY s.id",
                     "iii", CONTEST_COUNTED_VALUES(contest));
    if (!store_next(rows, error)) {
        return !*error;
    }
    const char *cause =
        store_is_null(rows, 1) ? "is not judged yet" : "is a judge error; rejudge it first";
    return refusal_set(error, REFUSED_CONFLICT, "submission %s %s", store_text(rows, 0), cause);
}

static bool finalize(const ClockChange *change, GError **error)
{
    if (phase_of(change) != PHASE_OVER || change->contest->clock.finalized_ms) {
        return refusal_set(error, REFUSED_CONFLICT, "the contest is not over, or is already final");
    }
    change->contest->clock.finalized_ms = change->now_ms;
    return clock_control_check_judged(change->site, change->contest, error);
}

static bool reopen(const ClockChange *change, GError **error)
{
    if (!change->contest->clock.finalized_ms) {
        return refusal_set(error, REFUSED_CONFLICT, "the results are not final");
    }
    change->contest->clock.finalized_ms = 0;
    return true;
}

static bool apply(Site *site, gint64 key, ClockAction action, gint64 span_ms, GError **error)
{
    static bool (*const ACTIONS[])(const ClockChange *, GError **) = {
        [CLOCK_START] = start,   [CLOCK_EXTEND] = extend,     [CLOCK_END] = end,
        [CLOCK_FREEZE] = freeze, [CLOCK_UNFREEZE] = unfreeze, [CLOCK_FINALIZE] = finalize,
        [CLOCK_REOPEN] = reopen,
    };
    g_autoptr(Contest) contest = contest_read(site, key, error);
    if (!contest ||
        !ACTIONS[action](&(ClockChange){site, contest, site_now_ms(), span_ms}, error)) {
        return false;
    }
    ContestClock clock = contest->clock;
    /* The site's own pages, and other contests with the same problems, depend on this clock. */
    site_announce(site, (Change){.kind = CHANGE_ALL});
    if (!store_change(site->store, error,
                      "UPDATE contests SET started_ms = ?, extension_ms = ?, freeze_at_ms = ?,"
                      " thawed_ms = ?, finalized_ms = ? WHERE key = ?",
                      "iiiiii", clock.started_ms, clock.extension_ms, clock.freeze_at_ms,
                      clock.thawed_ms, clock.finalized_ms, key)) {
        return false;
    }
    /* Members may have been disabled or renamed while the results were final. */
    return action != CLOCK_REOPEN || team_follow_members(site, 0, error);
}

bool clock_control_apply(Site *site, gint64 contest_key, ClockAction action, gint64 span_ms,
                         GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    return store_end(site->store, apply(site, contest_key, action, span_ms, error), error);
}
