#include "site/season/season.h"

#include "site/contest/scoreboard.h"

enum { WINNERS_POINTS = 100 };

static bool has_submitted(const json_t *row)
{
    const json_t *cells = json_object_get(row, "problems");
    for (size_t index = 0; index < json_array_size(cells); index++) {
        if (json_integer_value(json_object_get(json_array_get(cells, index), "num_judged")) > 0) {
            return true;
        }
    }
    return false;
}

static double count_points(const json_t *row, bool by_score, size_t team_count)
{
    const json_t *score = json_object_get(row, "score");
    if (json_number_value(json_object_get(score, by_score ? "score" : "num_solved")) <= 0) {
        return 0;
    }
    double teams_ahead = json_number_value(json_object_get(row, "rank")) - 1;
    return WINNERS_POINTS * (1 - teams_ahead / (double)team_count);
}

bool season_record_points(const Access *access, GError **error)
{
    const Contest *contest = access->contest;
    Store *store = access->site->store;
    json_auto_t *board = scoreboard_view(access, SCOREBOARD_FULL, error);
    if (!board || !store_change(store, error, "UPDATE team_members SET points = NULL WHERE contest = ?",
                                "i", contest->key)) {
        return false;
    }
    const json_t *rows = json_object_get(board, "rows");
    size_t team_count = 0;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        team_count += has_submitted(json_array_get(rows, index));
    }
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        if (has_submitted(row) &&
            !store_change(store, error, "UPDATE team_members SET points = ?"
" WHERE team = (SELECT key FROM teams WHERE contest = ? AND id = ?)",
                          "fis", count_points(row, contest->rules.by_score, team_count),
                          contest->key, json_string_value(json_object_get(row, "team_id")))) {
            return false;
        }
    }
    return true;
}

/* The keys of the contests that count, as a JSON array. */
static char *list_counted_contests(const Access *access, GError **error)
{
    g_autoptr(GPtrArray) contests = contest_list(access->site, NULL, error);
    json_auto_t *keys = json_array();
    for (size_t index = 0; contests && index < contests->len; index++) {
        const Contest *contest = contests->pdata[index];
        if (contest->rules.is_rated && contest->clock.finalized_ms &&
            !clock_is_frozen(contest, access->now_ms)) {
            json_array_append_new(keys, json_integer(contest->key));
        }
    }
    return contests ? json_dumps(keys, JSON_COMPACT) : NULL;
}

json_t *season_table(const Access *access, GError **error)
{
    g_autofree char *keys = list_counted_contests(access, error);
    if (!keys) {
        return NULL;
    }
    return store_select_json(
        access->site->store, error,
        "SELECT rank() OVER (ORDER BY rating DESC) AS rank, name, id = ? AS is_viewer, contests,"
        " rating FROM members JOIN ("
        "  SELECT member, count(*) AS contests, round(sum(points), 1) AS rating"
        "  FROM team_members"
        "  WHERE points IS NOT NULL AND contest IN (SELECT value FROM json_each(?))"
        "  GROUP BY member"
        ") ON member = id WHERE NOT is_disabled ORDER BY rating DESC, name_key",
        "is", access->viewer ? access->viewer->id : 0, keys);
}
