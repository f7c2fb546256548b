#include "site/contest/standings/resolver.h"

/* Those of the row that rose, of the one now below it, and of the one that was below it. */
static json_t *list_ties(const Standings *shown, size_t team_count, size_t from, size_t to)
{
    const size_t places[] = {to, to + 1, from + 1};
    size_t count = from == to ? 2 : 3;
    json_t *ties = json_array();
    for (size_t index = 0; index < count && places[index] < team_count; index++) {
        json_array_append_new(ties, json_pack("[Ib]", (json_int_t)places[index],
                                              standings_is_tied(shown, places[index])));
    }
    return ties;
}

static bool find_pending(const Standings *standings, const StandingsInput *input, size_t place,
                         size_t *problem)
{
    for (*problem = 0; *problem < input->problem_ids->len; ++*problem) {
        if (standings_is_pending(standings, place, *problem)) {
            return true;
        }
    }
    return false;
}

json_t *resolver_make_steps(StandingsRules rules, const StandingsInput *input)
{
    size_t team_count = input->team_ids->len;
    g_autoptr(Standings) shown = standings_new(rules, input, true);
    rules.freeze_ms = NEVER_MS;
    g_autoptr(Standings) final = standings_new(rules, input, true);
    size_t problem = 0;
    for (size_t place = 0; place < team_count; place++) {
        if (find_pending(final, input, place, &problem)) {
            return NULL;
        }
    }
    json_t *rows = standings_view_rows(shown);
    json_t *steps = json_array();
    for (size_t place = team_count; place-- > 0;) {
        while (find_pending(shown, input, place, &problem)) {
            size_t to = standings_reveal(shown, final, place, problem);
            json_t *reveals =
                json_pack("{so so sI so}", "cell", standings_view_cell(shown, to, problem), "score",
                          standings_view_score(shown, to), "to", (json_int_t)to, "ties",
                          list_ties(shown, team_count, place, to));
            json_array_append_new(
                steps, json_pack("{sI so}", "place", (json_int_t)place, "reveals", reveals));
        }
        json_array_append_new(steps, json_pack("{sI}", "place", (json_int_t)place));
    }
    return json_pack("{so so}", "rows", rows, "steps", steps);
}
