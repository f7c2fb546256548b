#include "site/contest/access.h"

void access_clear(Access *access)
{
    g_clear_pointer(&access->viewer, member_free);
    g_clear_pointer(&access->contest, contest_free);
    g_clear_pointer(&access->team, team_free);
}

bool access_enter(Access *access, Contest *contest, GError **error)
{
    if (!contest) {
        return false;
    }
    g_clear_pointer(&access->contest, contest_free);
    g_clear_pointer(&access->team, team_free);
    access->contest = contest;
    if (access->viewer && !access->viewer->is_host) {
        access->team = team_read_own(access->site, contest->key, access->viewer->id, error);
    }
    return !*error;
}

static bool refresh_viewer(Access *access, GError **error)
{
    g_autoptr(Member) viewer = member_read(access->site, access->viewer->id, error);
    if (!viewer || g_strcmp0(member_secret(viewer), member_secret(access->viewer)) != 0) {
        return refusal_set_unless_failed(error, REFUSED_UNAUTHORIZED, "log in again");
    }
    member_free(access->viewer);
    access->viewer = g_steal_pointer(&viewer);
    return true;
}

bool access_refresh(Access *access, GError **error)
{
    access->now_ms = site_now_ms();
    if (access->viewer && !refresh_viewer(access, error)) {
        return false;
    }
    if (!access->contest) {
        return true;
    }
    return access_enter(access, contest_read(access->site, access->contest->key, error), error);
}

bool access_join(Access *access, GError **error)
{
    if (access->viewer->is_host) {
        return true;
    }
    g_clear_pointer(&access->team, team_free); /* they may have left it meanwhile */
    access->team =
        team_provide(access->site, access->contest, access->viewer, access->now_ms, error);
    return access->team != NULL;
}

bool access_is_host(const Access *access)
{
    return member_is_host(access->viewer);
}

gint64 access_team_key(const Access *access)
{
    return access->team ? access->team->key : 0;
}

const char *access_team_id(const Access *access)
{
    return access->team ? access->team->id : access->viewer->team_id;
}

bool access_is_team_or_host(const Access *access, gint64 team_key)
{
    return access_is_host(access) || (access->team && access->team->key == team_key);
}

ContestPhase access_phase(const Access *access)
{
    return clock_phase(access->contest, access->now_ms);
}

static bool is_on_own_clock(const Contest *contest, const Team *team, gint64 now_ms)
{
    return team && team->kind == TEAM_VIRTUAL &&
           now_ms < team->virtual_start_ms + clock_rules(contest).duration_ms;
}

bool access_is_on_own_clock(const Access *access)
{
    return is_on_own_clock(access->contest, access->team, access->now_ms);
}

bool access_lists_problem(const Access *access, const ContestProblem *problem)
{
    if (access_is_host(access)) {
        return true;
    }
    return access_phase(access) != PHASE_BEFORE && !(problem && problem->is_hidden);
}

bool access_allows_signup(const Access *access)
{
    const Site *site = access->site;
    bool is_closed = site->only_contest && access->contest->clock.finalized_ms;
    return site->config->allows_signup && !is_closed;
}

/* Where anyone can sign up, asking for a login would keep nobody out. */
static bool needs_login(const Access *access)
{
    const Site *site = access->site;
    if (site->config->allows_signup) {
        return false;
    }
    return !site->only_contest || access_phase(access) != PHASE_OVER;
}

const ContestProblem *access_find_problem(const Access *access, const char *id, GError **error)
{
    if (!access_lists_problem(access, NULL)) {
        refusal_set(error, REFUSED_FORBIDDEN, "the contest has not started");
        return NULL;
    }
    if (!access->viewer && needs_login(access)) {
        refusal_set(error, REFUSED_UNAUTHORIZED, "log in first");
        return NULL;
    }
    const ContestProblem *problem = contest_find_problem(access->contest, id);
    if (!problem || !access_lists_problem(access, problem)) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no problem \"%.100s\"", id ?: "");
        return NULL;
    }
    return problem;
}

static Disclosure disclosure_of(const Contest *contest, const Team *team, gint64 now_ms)
{
    bool is_over = contest->rules.is_practice || clock_phase(contest, now_ms) == PHASE_OVER;
    if (is_over && !is_on_own_clock(contest, team, now_ms)) {
        return DISCLOSE_SOLUTIONS;
    }
    return contest->rules.shows_tests ? DISCLOSE_TESTS : DISCLOSE_VERDICTS;
}

Disclosure access_disclosure_to_members(const Access *access)
{
    return disclosure_of(access->contest, access->team, access->now_ms);
}

Disclosure access_disclosure(const Access *access)
{
    return access_is_host(access) ? DISCLOSE_SOLUTIONS : access_disclosure_to_members(access);
}

/* A contest that has not begun limits nothing, or it would give away which problems it has. */
bool access_problem_disclosure(const Access *access, const char *problem_id, Disclosure *disclosure,
                               GError **error)
{
    *disclosure = access_disclosure(access);
    if (access_is_host(access) || access->site->only_contest) {
        return true;
    }
    g_autoptr(GPtrArray) contests = contest_list(access->site, problem_id, error);
    for (size_t index = 0; contests && index < contests->len && !*error; index++) {
        const Contest *other = contests->pdata[index];
        if (clock_phase(other, access->now_ms) == PHASE_BEFORE) {
            continue;
        }
        g_autoptr(Team) team =
            access->viewer ? team_read_own(access->site, other->key, access->viewer->id, error)
                           : NULL;
        *disclosure = MIN(*disclosure, disclosure_of(other, team, access->now_ms));
    }
    return !*error;
}

static bool has_running_clock(const Contest *contest, gint64 now_ms)
{
    return !contest->rules.is_practice && clock_phase(contest, now_ms) == PHASE_RUNNING;
}

/* A virtual contest gives way to a real one, but not to another virtual one. */
bool access_problem_is_in_use(const Access *access, const char *problem_id, GError **error)
{
    if (access_is_host(access) || access->site->only_contest ||
        has_running_clock(access->contest, access->now_ms)) {
        return false;
    }
    g_autoptr(GPtrArray) contests = contest_list(access->site, problem_id, error);
    for (size_t index = 0; contests && index < contests->len && !*error; index++) {
        const Contest *other = contests->pdata[index];
        if (has_running_clock(other, access->now_ms)) {
            return true;
        }
        g_autoptr(Team) team = team_read_own(access->site, other->key, access->viewer->id, error);
        if (is_on_own_clock(other, team, access->now_ms) && !access_is_on_own_clock(access)) {
            return true;
        }
    }
    return false;
}
