/* A contest's time and phase at the Unix time `now_ms`. clock_control.h changes them. */
#pragma once

#include "site/contest/contest.h"
#include "site/contest/standings/standings.h"

typedef enum { PHASE_BEFORE, PHASE_RUNNING, PHASE_OVER } ContestPhase;

/* "before", "running" or "over". */
const char *clock_phase_name(ContestPhase phase);

/* In Unix time; 0 until it is known. */
gint64 clock_start_ms(const Contest *contest);

/* From the start; 0 if that is not known. */
gint64 clock_contest_ms(const Contest *contest, gint64 unix_ms);

/* When the settings have the freeze begin, from the start and with extensions; or NEVER_MS. */
gint64 clock_configured_freeze_ms(const Contest *contest);

/* With the freeze, whether or not it has come or been lifted. */
StandingsRules clock_rules(const Contest *contest);

ContestPhase clock_phase(const Contest *contest, gint64 now_ms);

/* The first stays true after the thaw. */
bool clock_has_frozen(const Contest *contest, gint64 now_ms);
bool clock_is_frozen(const Contest *contest, gint64 now_ms);

/* A number that changes at the start, the freeze and the end, which nothing announces. */
unsigned clock_stage(const Contest *contest, gint64 now_ms);
