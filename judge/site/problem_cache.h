/*
 * The problems that have been loaded. Each is loaded when it is first needed, and stays as it then
 * was until a host reloads it. Contests that have the same problem, with the same limit, share it.
 */
#pragma once

#include "report/explain/reference.h"
#include "site/contest/contest.h"
#include "site/contest/public_problem.h"

/* A problem as it was loaded at one time. A run keeps its own, whatever is reloaded meanwhile. */
typedef struct {
    Problem *problem;
    PublicProblem *public_problem;
    json_t *warnings;
    Reference *reference; /* see problem_cache_reference */
} ProblemVersion;

/* Takes `problem`, and prepares it. The other two are as in ContestProblem and SitePrepare. */
ProblemVersion *problem_version_new(Site *site, Problem *problem, double time_limit,
                                    json_t *last_verdict, GError **error);
void problem_version_unref(ProblemVersion *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProblemVersion, problem_version_unref)

typedef struct ProblemCache ProblemCache;

ProblemCache *problem_cache_new(void);
void problem_cache_free(ProblemCache *cache);

/* Loading uses the workers, so none of the next four is for a worker, or within a transaction. */
ProblemVersion *problem_cache_get(Site *site, const Contest *contest, const ContestProblem *problem,
                                  GError **error);

/* Reads its files again. If that fails, the old version stays. */
ProblemVersion *problem_cache_reload(Site *site, const Contest *contest,
                                     const ContestProblem *problem, GError **error);

/* Reloads every version of the library's problem of this id, or drops them if it is removed. */
bool problem_cache_follow_library(Site *site, const char *id, GError **error);

/* Builds it the first time. */
const Reference *problem_cache_reference(Site *site, ProblemVersion *version);

/* NULL unless it is loaded. */
ProblemVersion *problem_cache_find(Site *site, const ContestProblem *problem);

/* Gives a contest's rows the titles and limits of those of its problems that are loaded. */
bool problem_cache_store_facts(Site *site, gint64 contest_key, GError **error);
