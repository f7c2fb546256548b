/* Limits on how often one team, or one address, may do a thing within a minute. */
#pragma once

#include "site/contest_state.h"

GHashTable *throttles_new(void);

/* Counts one more of `what` ("submissions") for `who`, or refuses if there have been `limit`. */
bool throttle_take(ContestState *hall, const char *what, const char *who, unsigned limit,
                   GError **error);

/* Takes back the last one. */
void throttle_return(ContestState *hall, const char *what, const char *who);

/* Frees what is too old to matter. */
void throttles_sweep(ContestState *hall);
