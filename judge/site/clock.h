/* The contest's time, and what the host may do to it. Each change fails with a refusal. */
#pragma once

#include "site/contest/standings.h"
#include "site/contest_state.h"

typedef enum { PHASE_BEFORE, PHASE_RUNNING, PHASE_OVER } Phase;

bool clock_load(ContestState *hall, GError **error);

/* In Unix time. The start is 0 until it is known. */
gint64 clock_now_ms(void);
gint64 clock_start_ms(const ContestState *hall);

/* From the start; 0 if that is not known. */
gint64 clock_contest_ms(const ContestState *hall, gint64 unix_ms);

/* With the freeze, whether or not it has come or been lifted. */
Rules clock_rules(const ContestState *hall);

Phase clock_phase(const ContestState *hall);

/* The first stays true after the thaw. */
bool clock_has_frozen(const ContestState *hall);
bool clock_is_frozen(const ContestState *hall);

/* Whether editorials and explanations are open to contestants. */
bool clock_shows_solutions(const ContestState *hall);

/* Announces a start, a freeze or an end that has come by itself. */
void clock_tick(ContestState *hall);

bool clock_start(ContestState *hall, GError **error);
bool clock_extend(ContestState *hall, gint64 span_ms, GError **error);
bool clock_freeze(ContestState *hall, GError **error);
bool clock_unfreeze(ContestState *hall, GError **error);
bool clock_finalize(ContestState *hall, GError **error);
