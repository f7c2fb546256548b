/* What a contest's files and results look like when they are taken away. */
#pragma once

#include "server/hall.h"

GBytes *exports_results(const Hall *hall);

/*
 * A zip for `judge grade`, with TEAM/PROBLEM/ holding the team's best submission, and of those the
 * latest.
 */
GBytes *exports_submissions(Hall *hall, GError **error);

GBytes *exports_entry(Hall *hall, const Entry *entry, GError **error);
