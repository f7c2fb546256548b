/* The time limit of a package that stores none: derived from its own solutions. */
#pragma once

#include "engine/job.h"

#include <jansson.h>

/* An empty table from Example to Verdict, which owns the verdicts. */
GHashTable *time_limit_verdicts_new(void);

/* How an example is judged while it is timed. */
JobOptions time_limit_options(const Example *example);

/*
 * Judges the examples that must never be too slow, unless they are in `verdicts`, and sets the
 * problem's limit to the slowest one's time, times the package's margin, rounded up. Leaves in
 * `verdicts` those that hold under the new limit too. The problem must be prepared, and gets a
 * new hash. Fails with JUDGE_ERROR_SYSTEM if one of them is JE.
 */
bool time_limit_derive(Engine *engine, Problem *problem, GHashTable *verdicts,
                       JobProgress *progress, GError **error);

/*
 * Takes from the cache the limit that was last derived for this very problem, here or at this
 * cluster. If there is none, it derives one.
 */
bool time_limit_recall_or_derive(Engine *engine, Problem *problem, JobProgress *progress,
                                 GError **error);

/*
 * A digest of all that decides a derived limit, but for the machine: the problem and the solutions
 * that are timed. The problem must be prepared, and have no limit yet.
 */
char *time_limit_key(const Problem *problem);

/* Sets a limit that was derived earlier, which gives the problem a new hash. */
void time_limit_keep(Problem *problem, double seconds);

/*
 * For a prepared problem whose limit is still to be derived, given the line that --json printed
 * for an earlier verdict. If that was on this very problem, keeps its limit and returns true.
 */
bool time_limit_resume(Problem *problem, const json_t *earlier_line);

/* The limit in such a line, which for a sanitized program is more than the problem's; or 0. */
double time_limit_of_line(const json_t *line);

/* Warns if the problem now has a derived limit, and that earlier verdict had another. */
void time_limit_warn_if_changed(Problem *problem, const json_t *earlier_line);
