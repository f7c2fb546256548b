/* Opening, stopping and closing a contest's state. Each is called without the lock. */
#pragma once

#include "site/contest_state.h"

/* Reads the store and prepares the problems, but judges nothing yet. Takes `engine`. */
ContestState *contest_lifecycle_open(const ContestConfig *config, Engine *engine,
                                     ContestStatePrepare *prepare, GError **error);

/* Ends all waits, and drops the runs that are queued. */
void contest_lifecycle_stop(ContestState *state);

/* Stops it, waits for the workers, and frees it. */
void contest_lifecycle_close(ContestState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContestState, contest_lifecycle_close)
