#include "site/clock.h"

/* CLICS needs every contest to have a length, so practice lasts a century. */
#define PRACTICE_MS (G_GINT64_CONSTANT(876000) * 60 * 60 * 1000)

gint64 clock_now_ms(void)
{
    return g_get_real_time() / 1000;
}

gint64 clock_start_ms(const ContestState *state)
{
    return state->clock.started_ms ?: state->config->start_ms;
}

gint64 clock_contest_ms(const ContestState *state, gint64 unix_ms)
{
    return clock_start_ms(state) ? unix_ms - clock_start_ms(state) : 0;
}

gint64 clock_elapsed_ms(const ContestState *state)
{
    return clock_contest_ms(state, clock_now_ms());
}

gint64 clock_configured_freeze_ms(const ContestState *state)
{
    const ContestConfig *config = state->config;
    if (config->freeze_ms == 0) {
        return NEVER_MS;
    }
    return config->duration_ms + state->clock.extension_ms - config->freeze_ms;
}

StandingsRules clock_rules(const ContestState *state)
{
    const ContestConfig *config = state->config;
    StandingsRules rules = {config->by_score, config->penalty_minutes, PRACTICE_MS, NEVER_MS};
    if (!config->is_practice) {
        rules.duration_ms = config->duration_ms + state->clock.extension_ms;
        rules.freeze_ms = state->clock.freeze_at_ms;
        if (rules.freeze_ms < 0) {
            rules.freeze_ms = clock_configured_freeze_ms(state);
        }
    }
    return rules;
}

ContestPhase clock_phase(const ContestState *state)
{
    if (!clock_start_ms(state) || clock_elapsed_ms(state) < 0) {
        return PHASE_BEFORE;
    }
    return clock_elapsed_ms(state) < clock_rules(state).duration_ms ? PHASE_RUNNING : PHASE_OVER;
}

bool clock_has_frozen(const ContestState *state)
{
    return clock_phase(state) != PHASE_BEFORE &&
           clock_elapsed_ms(state) >= clock_rules(state).freeze_ms;
}

bool clock_is_frozen(const ContestState *state)
{
    return clock_has_frozen(state) && !state->clock.thawed_ms;
}

bool clock_shows_solutions(const ContestState *state)
{
    return state->config->is_practice || clock_phase(state) == PHASE_OVER;
}

/* A number that changes at the start, the freeze and the end. */
static unsigned current_stage(const ContestState *state)
{
    return clock_phase(state) * 2 + clock_has_frozen(state);
}

void clock_tick(ContestState *state)
{
    if (state->stage != current_stage(state)) {
        state->stage = current_stage(state);
        contest_state_announce(state, (StateChange){.kind = CHANGE_ALL});
    }
}

void clock_set(ContestState *state, ContestClock clock)
{
    state->clock = clock;
    state->stage = current_stage(state);
    contest_state_announce(state, (StateChange){.kind = CHANGE_ALL});
}
