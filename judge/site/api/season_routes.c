/* The pages' routes that only a site has: its contests, and what comes after each. */
#include "site/api/page_views.h"
#include "site/api/routes.h"
#include "site/contest/scoreboard_cache.h"
#include "site/season/past_problems.h"
#include "site/season/season.h"

/* [{contest, team}], as in each contest's own state. */
static json_t *get_contests(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    g_autoptr(GPtrArray) contests = contest_list(access->site, NULL, error);
    json_auto_t *views = json_array();
    for (size_t index = 0; contests && index < contests->len && !*error; index++) {
        Contest *contest = contests->pdata[index];
        g_autoptr(Team) team =
            access->viewer ? team_read_own(access->site, contest->key, access->viewer->id, error)
                           : NULL;
        Access borrowed = *access;
        borrowed.contest = contest;
        borrowed.team = team;
        json_array_append_new(views, json_pack("{so so}", "contest", page_views_contest(&borrowed),
                                               "team", page_views_team(&borrowed)));
    }
    return *error ? NULL : json_incref(views);
}

static json_t *get_archive(HttpRequest *request, GError **error)
{
    return past_problems_list(&request->access, error);
}

static json_t *get_season(HttpRequest *request, GError **error)
{
    return season_table(&request->access, error);
}

static json_t *get_upsolving_board(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    if (access_phase(access) != PHASE_OVER || access_is_on_own_clock(access)) {
        refusal_set(error, REFUSED_CONFLICT, "upsolving begins when the contest is over");
        return NULL;
    }
    return reply_json_text(
        request, scoreboard_cache_text(access, SCOREBOARD_UPSOLVING, SCOREBOARD_FOR_PAGES, error));
}

/* A team has one go, which it should not spend while it cannot submit to every problem. */
static bool check_problems_free(const Access *access, GError **error)
{
    const GPtrArray *problems = access->contest->problems;
    for (size_t index = 0; index < problems->len && !*error; index++) {
        const ContestProblem *problem = problems->pdata[index];
        if (access_problem_is_in_use(access, problem->id, error)) {
            return refusal_set(error, REFUSED_CONFLICT,
                               "a contest that is running has one of these problems; take this "
                               "one when that is over");
        }
    }
    return !*error;
}

static json_t *post_virtual(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    if (access_phase(access) == PHASE_OVER && !check_problems_free(access, error)) {
        return NULL;
    }
    bool has_started =
        team_start_virtual(access->site, access->contest, access->viewer, access->now_ms, error);
    return has_started ? json_object() : NULL;
}

const Route SEASON_ROUTES[] = {
    {"GET", "/ui/contests", get_contests, FOR_ANYONE, ROUTE_FOR_SITES | ROUTE_IS_LONG_LIST},
    {"GET", "/ui/archive", get_archive, FOR_ACCOUNTS, ROUTE_FOR_SITES | ROUTE_IS_LONG_LIST},
    {"GET", "/ui/season", get_season, FOR_ACCOUNTS, ROUTE_FOR_SITES | ROUTE_IS_LONG_LIST},
    {"GET", "/ui/upsolving", get_upsolving_board, FOR_ANYONE, ROUTE_FOR_SITES | ROUTE_IN_CONTEST},
    {"POST", "/ui/virtual", post_virtual, FOR_ACCOUNTS, ROUTE_FOR_SITES | ROUTE_IN_CONTEST},
    {0},
};
