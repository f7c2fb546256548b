#include "site/contest/scoreboard.h"

#include "engine/outcome.h"

#include <math.h>

typedef struct {
    gint64 key;
    char *id;
    char *name;
    char *sort_key;
    gint64 start_ms; /* from which its times count */
    size_t place;
} RankedTeam;

static void ranked_team_free(void *data)
{
    RankedTeam *team = data;
    g_free(team->id);
    g_free(team->name);
    g_free(team->sort_key);
    g_free(team);
}

void scoreboard_free(Scoreboard *board)
{
    g_ptr_array_unref(board->input.team_ids);
    g_ptr_array_unref(board->input.problem_ids);
    g_array_unref(board->input.attempts);
    g_ptr_array_unref(board->team_names);
    g_array_unref(board->team_keys);
    g_ptr_array_unref(board->scores);
    g_free(board);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp((*(RankedTeam *const *)left)->sort_key, (*(RankedTeam *const *)right)->sort_key);
}

/* Of RankedTeam, in order of name. */
static GPtrArray *read_teams(const Access *access, ScoreboardKind kind, GError **error)
{
    g_autoptr(GPtrArray) teams = g_ptr_array_new_with_free_func(ranked_team_free);
    gint64 own = kind == SCOREBOARD_VIRTUAL ? access_team_key(access) : 0;
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT key, id, name, virtual_start_ms FROM teams WHERE contest = ?"
                     " AND NOT is_hidden AND (kind = 'official' OR ? OR key = ?) ORDER BY key",
                     "idi", access->contest->key, kind == SCOREBOARD_UPSOLVING, own);
    while (store_next(rows, error)) {
        RankedTeam team = {
            .key = store_integer(rows, 0),
            .id = g_strdup(store_text(rows, 1)),
            .name = g_strdup(store_text(rows, 2)),
            .sort_key = standings_name_key(store_text(rows, 2)),
            .start_ms = clock_start_ms(access->contest),
        };
        if (team.key == own) {
            team.start_ms = store_integer(rows, 3);
        }
        g_ptr_array_add(teams, g_memdup2(&team, sizeof team));
    }
    g_ptr_array_sort(teams, compare_names);
    return *error ? NULL : g_steal_pointer(&teams);
}

static AttemptResult result_of(VerdictCode code)
{
    switch (code) {
    case VERDICT_AC:
        return ATTEMPT_SOLVED;
    case VERDICT_NOT_RUN:
        return ATTEMPT_PENDING;
    case VERDICT_CE:
    case VERDICT_JE:
        return ATTEMPT_NO_PENALTY;
    default:
        return ATTEMPT_REJECTED;
    }
}

/* An accepted attempt with only some of the points has not solved the problem. */
static void read_scores(StoreRows *rows, const ContestProblem *problem, Scoreboard *board,
                        StandingsAttempt *attempt)
{
    json_auto_t *list = store_json(rows, 4);
    double *scores = g_new(double, json_array_size(list) + 1);
    double sum = 0;
    for (size_t index = 0; index < json_array_size(list); index++) {
        scores[index] = json_number_value(json_array_get(list, index));
        sum += scores[index];
    }
    bool is_partial = isfinite(problem->max_score) && sum + SCORE_TOLERANCE < problem->max_score;
    if (attempt->result == ATTEMPT_SOLVED && is_partial) {
        attempt->result = ATTEMPT_REJECTED;
    }
    g_ptr_array_add(board->scores, scores);
    attempt->scores = scores;
    attempt->score_count = json_array_size(list);
}

/* `teams` has each RankedTeam by its key. */
static bool read_attempts(const Access *access, GHashTable *teams, Scoreboard *board,
                          GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT team, problem, time_ms, verdict, scores FROM submissions WHERE contest = ?"
        " ORDER BY id",
        "i", access->contest->key);
    while (store_next(rows, error)) {
        const RankedTeam *team =
            g_hash_table_lookup(teams, GSIZE_TO_POINTER(store_integer(rows, 0)));
        const ContestProblem *problem = contest_find_problem(access->contest, store_text(rows, 1));
        if (!team || !problem) {
            continue;
        }
        StandingsAttempt attempt = {
            .team = team->place,
            .problem = problem->index,
            .time_ms = store_integer(rows, 2) - team->start_ms,
            .result = result_of(verdict_code_named(store_text(rows, 3))),
        };
        if (board->rules.by_score) {
            read_scores(rows, problem, board, &attempt);
        }
        g_array_append_val(board->input.attempts, attempt);
    }
    return !*error;
}

static StandingsRules choose_rules(const Access *access, ScoreboardKind kind)
{
    StandingsRules rules = clock_rules(access->contest);
    if (kind == SCOREBOARD_FULL || access->contest->clock.thawed_ms) {
        rules.freeze_ms = NEVER_MS;
    }
    if (kind == SCOREBOARD_UPSOLVING) {
        rules.duration_ms = NEVER_MS;
    } else if (kind == SCOREBOARD_VIRTUAL && access->team) {
        gint64 elapsed_ms = access->now_ms - access->team->virtual_start_ms;
        rules.duration_ms = MIN(rules.duration_ms, elapsed_ms + 1);
    }
    return rules;
}

Scoreboard *scoreboard_read(const Access *access, ScoreboardKind kind, GError **error)
{
    const Contest *contest = access->contest;
    g_autoptr(GPtrArray) teams = read_teams(access, kind, error);
    if (!teams) {
        return NULL;
    }
    g_autoptr(Scoreboard) board = g_new(Scoreboard, 1);
    *board = (Scoreboard){
        .rules = choose_rules(access, kind),
        .input = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(),
                  g_array_new(FALSE, FALSE, sizeof(StandingsAttempt))},
        .team_names = g_ptr_array_new_with_free_func(g_free),
        .team_keys = g_array_new(FALSE, FALSE, sizeof(gint64)),
        .scores = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (size_t place = 0; place < teams->len; place++) {
        RankedTeam *team = teams->pdata[place];
        team->place = place;
        g_hash_table_insert(by_key, GSIZE_TO_POINTER(team->key), team);
        g_ptr_array_add(board->input.team_ids, g_steal_pointer(&team->id));
        g_ptr_array_add(board->team_names, g_steal_pointer(&team->name));
        g_array_append_val(board->team_keys, team->key);
    }
    bool has_started = access_phase(access) != PHASE_BEFORE;
    for (size_t index = 0; index < contest->problems->len; index++) {
        if (has_started || kind == SCOREBOARD_FULL) {
            g_ptr_array_add(board->input.problem_ids,
                            ((const ContestProblem *)contest->problems->pdata[index])->id);
        }
    }
    if (has_started && !read_attempts(access, by_key, board, error)) {
        return NULL;
    }
    return g_steal_pointer(&board);
}

json_t *scoreboard_view_names(const Scoreboard *board)
{
    json_t *names = json_object();
    for (size_t index = 0; index < board->team_names->len; index++) {
        json_object_set_new(names, board->input.team_ids->pdata[index],
                            json_string(board->team_names->pdata[index]));
    }
    return names;
}

json_t *scoreboard_view(const Access *access, ScoreboardKind kind, GError **error)
{
    g_autoptr(Scoreboard) board = scoreboard_read(access, kind, error);
    if (!board) {
        return NULL;
    }
    bool is_frozen = kind != SCOREBOARD_FULL && clock_is_frozen(access->contest, access->now_ms);
    return json_pack("{sb so so}", "is_frozen", is_frozen, "teams", scoreboard_view_names(board),
                     "rows", standings_rows(board->rules, &board->input, true));
}
