/* What the host may do to the contest's clock. Each change is stored, or fails with a refusal. */
#pragma once

#include "site/contest_state.h"

/* Reads the clock from the store. A practice contest starts the first time that it is loaded. */
bool clock_control_load(ContestState *state, GError **error);

bool clock_control_start(ContestState *state, GError **error);
bool clock_control_extend(ContestState *state, gint64 span_ms, GError **error);
bool clock_control_freeze(ContestState *state, GError **error);
bool clock_control_unfreeze(ContestState *state, GError **error);
bool clock_control_finalize(ContestState *state, GError **error);
