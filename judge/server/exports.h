/* What a contest's files and results look like when they are taken away. */
#pragma once

#include "server/hall.h"

/* The unfrozen standings, as CSV. */
GBytes *exports_results(const Hall *hall);

/*
 * A zip for `judge grade`, with TEAM/PROBLEM/ holding the team's best submission, and of those the
 * latest.
 */
GBytes *exports_submissions(Hall *hall, GError **error);

/* A zip of one submission's files. Both zips let go of the lock while they are packed. */
GBytes *exports_entry(Hall *hall, const Entry *entry, GError **error);
