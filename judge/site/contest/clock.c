#include "site/contest/clock.h"

/* CLICS needs every contest to have a length, so practice lasts a century. */
#define PRACTICE_MS (G_GINT64_CONSTANT(876000) * 60 * 60 * 1000)

const char *clock_phase_name(ContestPhase phase)
{
    static const char *const NAMES[] = {"before", "running", "over"};
    return NAMES[phase];
}

gint64 clock_start_ms(const Contest *contest)
{
    return contest->clock.started_ms ?: contest->rules.start_ms;
}

gint64 clock_contest_ms(const Contest *contest, gint64 unix_ms)
{
    return clock_start_ms(contest) ? unix_ms - clock_start_ms(contest) : 0;
}

gint64 clock_configured_freeze_ms(const Contest *contest)
{
    const ContestRules *rules = &contest->rules;
    if (rules->freeze_ms == 0) {
        return NEVER_MS;
    }
    return rules->duration_ms + contest->clock.extension_ms - rules->freeze_ms;
}

StandingsRules clock_rules(const Contest *contest)
{
    const ContestRules *own = &contest->rules;
    StandingsRules rules = {own->by_score, own->penalty_minutes, PRACTICE_MS, NEVER_MS};
    if (!own->is_practice) {
        rules.duration_ms = own->duration_ms + contest->clock.extension_ms;
        rules.freeze_ms = contest->clock.freeze_at_ms;
        if (rules.freeze_ms < 0) {
            rules.freeze_ms = clock_configured_freeze_ms(contest);
        }
    }
    return rules;
}

ContestPhase clock_phase(const Contest *contest, gint64 now_ms)
{
    gint64 elapsed_ms = clock_contest_ms(contest, now_ms);
    if (!clock_start_ms(contest) || elapsed_ms < 0) {
        return PHASE_BEFORE;
    }
    return elapsed_ms < clock_rules(contest).duration_ms ? PHASE_RUNNING : PHASE_OVER;
}

bool clock_has_frozen(const Contest *contest, gint64 now_ms)
{
    return clock_phase(contest, now_ms) != PHASE_BEFORE &&
           clock_contest_ms(contest, now_ms) >= clock_rules(contest).freeze_ms;
}

bool clock_is_frozen(const Contest *contest, gint64 now_ms)
{
    return clock_has_frozen(contest, now_ms) && !contest->clock.thawed_ms;
}

unsigned clock_stage(const Contest *contest, gint64 now_ms)
{
    return clock_phase(contest, now_ms) * 2 + clock_has_frozen(contest, now_ms);
}
