#include "site/season/past_problems.h"

#include "site/contest/scoreboard.h"

static json_t *list_of_contest(const Access *access, const Contest *contest, GError **error)
{
    return store_select_json(
        access->site->store, error,
        "WITH own AS MATERIALIZED (SELECT problem, verdict, scores FROM submissions WHERE team ="
        "  (SELECT team FROM team_members WHERE member = ?1 AND contest = ?2))"
        " SELECT ?3 AS contest, ?4 AS contest_name, problem AS id, label,"
        " coalesce(name, title, problem) AS name, rgb,"
        " problem IN (SELECT problem FROM own WHERE verdict != 'JE') AS has_tried,"
        " problem IN (SELECT problem FROM own WHERE verdict = 'AC' AND (NOT ?5 OR"
        "  (SELECT total(value) FROM json_each(scores)) + ?6 >= coalesce(max_score, 0))) AS "
        "has_solved"
        " FROM contest_problems WHERE contest = ?2 AND NOT is_hidden ORDER BY ordinal, problem",
        "iissdf", access->viewer->id, contest->key, contest->id, contest->name,
        contest->rules.by_score, SCORE_TOLERANCE);
}

json_t *past_problems_list(const Access *access, GError **error)
{
    g_autoptr(GPtrArray) contests = contest_list(access->site, NULL, error);
    g_autoptr(Contest) library =
        contests ? contest_find(access->site, LIBRARY_CONTEST_ID, error) : NULL;
    json_auto_t *problems = library ? list_of_contest(access, library, error) : NULL;
    for (size_t index = contests ? contests->len : 0; index-- > 0 && !*error;) {
        const Contest *contest = contests->pdata[index];
        ContestPhase phase = clock_phase(contest, access->now_ms);
        if (phase == PHASE_OVER || (phase == PHASE_RUNNING && contest->rules.is_practice)) {
            json_auto_t *listed = list_of_contest(access, contest, error);
            json_array_extend(problems, listed);
        }
    }
    return *error ? NULL : json_incref(problems);
}
