#include "site/api/contest_problem.h"

ProblemVersion *contest_problem_open(const Access *access, const char *id, GError **error)
{
    const ContestProblem *problem = access_find_problem(access, id, error);
    if (!problem) {
        return NULL;
    }
    ProblemVersion *version = problem_cache_get(access->site, access->contest, problem, error);
    if (!version && !access_is_host(access)) {
        g_clear_error(error);
        refusal_set(error, REFUSED_UNAVAILABLE, "the problem cannot be loaded; tell the host");
    }
    return version;
}
