/* A contest's results and sources as files to download. */
#pragma once

#include "site/contest/access.h"

/* The standings without the freeze. */
GBytes *contest_export_results_csv(const Access *access, GError **error);

/* A zip of each ranked team's best submission to each problem, as `judge grade` takes it. */
GBytes *contest_export_best_submissions(const Access *access, GError **error);

/* A zip of one submission. */
GBytes *contest_export_submission_files(Site *site, gint64 id, GError **error);
