/* Putting a contest's settings into the store, from its files or from a host's form. */
#pragma once

#include "site/contest/contest.h"

/*
 * Makes a contest or, with a `key` other than 0, changes one, and returns its key. Final results
 * stay as they are: that is a warning in `config`. It fails with JUDGE_ERROR_INPUT, changing
 * nothing, if submissions that count would no longer count. Returns 0 on failure.
 */
gint64 contest_settings_store(Site *site, gint64 key, const ContestConfig *config,
                              ContestOrigin origin, GError **error);
