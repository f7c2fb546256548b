#include "site/season/season.h"

#include "site/contest/scoreboard.h"

enum { WINNERS_POINTS = 100 };

/* The ids of the teams that submitted in time, borrowed from the board. */
static GHashTable *list_active_teams(const Scoreboard *board)
{
    GHashTable *ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < board->input.attempts->len; index++) {
        StandingsAttempt attempt = g_array_index(board->input.attempts, StandingsAttempt, index);
        if (attempt.time_ms >= 0 && attempt.time_ms < board->rules.duration_ms) {
            g_hash_table_add(ids, board->input.team_ids->pdata[attempt.team]);
        }
    }
    return ids;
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
    g_autoptr(Scoreboard) board = scoreboard_read(access, SCOREBOARD_FULL, error);
    if (!board ||
        !store_change(store, error, "UPDATE team_members SET points = NULL WHERE contest = ?", "i",
                      contest->key)) {
        return false;
    }
    json_auto_t *rows = standings_rows(board->rules, &board->input, false);
    g_autoptr(GHashTable) active = list_active_teams(board);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        const char *id = json_string_value(json_object_get(row, "team_id"));
        if (g_hash_table_contains(active, id) &&
            !store_change(store, error,
                          "UPDATE team_members SET points = ?"
                          " WHERE team = (SELECT key FROM teams WHERE contest = ? AND id = ?)",
                          "fis",
                          count_points(row, contest->rules.by_score, g_hash_table_size(active)),
                          contest->key, id)) {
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
