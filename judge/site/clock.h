/* The contest's time and phase. clock_control.h has what the host may do to them. */
#pragma once

#include "site/contest/standings/standings.h"
#include "site/contest_state.h"

typedef enum { PHASE_BEFORE, PHASE_RUNNING, PHASE_OVER } ContestPhase;

/* In Unix time. The start is 0 until it is known. */
gint64 clock_now_ms(void);
gint64 clock_start_ms(const ContestState *state);

/* From the start; 0 if that is not known. */
gint64 clock_contest_ms(const ContestState *state, gint64 unix_ms);
gint64 clock_elapsed_ms(const ContestState *state);

/* When contest.yaml has the freeze begin, from the start and with extensions; or NEVER_MS. */
gint64 clock_configured_freeze_ms(const ContestState *state);

/* With the freeze, whether or not it has come or been lifted. */
StandingsRules clock_rules(const ContestState *state);

ContestPhase clock_phase(const ContestState *state);

/* The first stays true after the thaw. */
bool clock_has_frozen(const ContestState *state);
bool clock_is_frozen(const ContestState *state);

/* Whether editorials and explanations are open to contestants. */
bool clock_shows_solutions(const ContestState *state);

/* Announces a start, a freeze or an end that has come by itself. */
void clock_tick(ContestState *state);

/* Replaces the clock, which the caller has stored, and announces that. */
void clock_set(ContestState *state, ContestClock clock);
