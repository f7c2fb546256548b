/* A contest's results and submissions, as files to download. */
#pragma once

#include "site/contest_state.h"

/* The unfrozen standings, as CSV. */
GBytes *contest_export_results_csv(const ContestState *state);

/*
 * A zip for `judge grade`, with TEAM/PROBLEM/ holding the team's best submission, and of those the
 * latest.
 */
GBytes *contest_export_best_submissions(ContestState *state, GError **error);

/* A zip of one submission's files. Both zips let go of the lock while they are packed. */
GBytes *contest_export_submission_files(ContestState *state, const ContestSubmission *submission,
                                        GError **error);
