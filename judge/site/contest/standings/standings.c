/*
 * The attempts are replayed in order of time into a grid of cells, one for each team and problem.
 * So the order in which they were judged, or judged again, cannot matter.
 */
#include "site/contest/standings/standings.h"

#include "base/json.h"

#include <math.h>

#define MINUTE_MS 60000
#define SCORE_STEPS 1e6 /* in a point: sums are rounded, so that 0.1 + 0.2 ties with 0.3 */

typedef struct {
    unsigned judged;
    unsigned pending;
    bool solved;
    bool first_to_solve;
    gint64 minute; /* of the solve, or of the last gain in score */
    double score;
    GArray *best_scores; /* of double, by subtask; NULL until there is one */
} StandingsCell;

typedef struct {
    size_t team;
    const StandingsCell *cells;
    double points; /* problems solved, or points */
    gint64 total_minutes;
    gint64 last_minute;
} StandingsRow;

struct Standings {
    StandingsRules rules;
    const StandingsInput *input;
    StandingsCell *cells; /* a row of problems for each team, in the input's order */
    GArray *rows;         /* of StandingsRow, best first */
};

static double round_score(double score)
{
    double steps = round(score * SCORE_STEPS);
    return isfinite(steps) ? steps / SCORE_STEPS : score;
}

static int compare_attempts(const void *left, const void *right)
{
    const StandingsAttempt *a = *(const StandingsAttempt *const *)left;
    const StandingsAttempt *b = *(const StandingsAttempt *const *)right;
    if (a->time_ms != b->time_ms) {
        return a->time_ms < b->time_ms ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* The attempts that count, earliest first; borrowed from `input`. */
static GPtrArray *attempts_in_order(StandingsRules rules, const StandingsInput *input)
{
    GPtrArray *ordered = g_ptr_array_sized_new(input->attempts->len);
    for (size_t index = 0; index < input->attempts->len; index++) {
        StandingsAttempt *attempt = &g_array_index(input->attempts, StandingsAttempt, index);
        if (attempt->time_ms >= 0 && attempt->time_ms < rules.duration_ms) {
            g_ptr_array_add(ordered, attempt);
        }
    }
    g_ptr_array_sort(ordered, compare_attempts);
    return ordered;
}

static void keep_best_scores(StandingsCell *cell, const StandingsAttempt *attempt)
{
    cell->best_scores = cell->best_scores ?: g_array_new(false, true, sizeof(double));
    g_array_set_size(cell->best_scores, MAX(cell->best_scores->len, attempt->score_count));
    double sum = 0;
    for (size_t subtask = 0; subtask < cell->best_scores->len; subtask++) {
        double *best = &g_array_index(cell->best_scores, double, subtask);
        if (subtask < attempt->score_count && isfinite(attempt->scores[subtask])) {
            *best = MAX(*best, attempt->scores[subtask]);
        }
        sum += *best;
    }
    if (round_score(sum) > cell->score) {
        cell->score = round_score(sum);
        cell->minute = attempt->time_ms / MINUTE_MS;
    }
}

static void enter_attempt(StandingsRules rules, StandingsCell *cell,
                          const StandingsAttempt *attempt, AttemptResult shown)
{
    if (cell->solved || shown == ATTEMPT_NO_PENALTY) {
        return;
    }
    if (shown == ATTEMPT_PENDING) {
        cell->pending++;
        return;
    }
    cell->judged++;
    if (rules.by_score) {
        keep_best_scores(cell, attempt);
    } else if (shown == ATTEMPT_SOLVED) {
        cell->solved = true;
        cell->minute = attempt->time_ms / MINUTE_MS;
    }
}

/* `cells` has a row of problems for each team. */
static void replay(StandingsRules rules, const StandingsInput *input, bool marks_first,
                   StandingsCell *cells)
{
    size_t problem_count = input->problem_ids->len;
    g_autofree bool *claimed = g_new0(bool, problem_count);
    g_autoptr(GPtrArray) attempts = attempts_in_order(rules, input);
    for (size_t index = 0; index < attempts->len; index++) {
        const StandingsAttempt *attempt = attempts->pdata[index];
        StandingsCell *cell = &cells[attempt->team * problem_count + attempt->problem];
        AttemptResult shown =
            attempt->time_ms >= rules.freeze_ms ? ATTEMPT_PENDING : attempt->result;
        enter_attempt(rules, cell, attempt, shown);
        /* A pending attempt may yet prove to be the first solve, so it holds the place. */
        if (!claimed[attempt->problem] && (shown == ATTEMPT_SOLVED || shown == ATTEMPT_PENDING)) {
            claimed[attempt->problem] = true;
            cell->first_to_solve = marks_first && shown == ATTEMPT_SOLVED;
        }
    }
}

static StandingsRow add_up(StandingsRules rules, size_t team, const StandingsCell *cells,
                           size_t problem_count)
{
    StandingsRow row = {.team = team, .cells = cells};
    for (size_t problem = 0; problem < problem_count; problem++) {
        const StandingsCell *cell = &cells[problem];
        row.points += rules.by_score ? cell->score : cell->solved;
        row.last_minute = MAX(row.last_minute, cell->minute);
        if (cell->solved) {
            row.total_minutes += cell->minute + (gint64)(cell->judged - 1) * rules.penalty_minutes;
        }
    }
    row.points = round_score(row.points);
    return row;
}

/* Negative if `a` is ahead, and 0 for a tie. Time breaks no tie between scores. */
static int compare_results(const StandingsRules *rules, const StandingsRow *a,
                           const StandingsRow *b)
{
    if (a->points != b->points || rules->by_score) {
        return (a->points < b->points) - (a->points > b->points);
    }
    if (a->total_minutes != b->total_minutes) {
        return a->total_minutes < b->total_minutes ? -1 : 1;
    }
    return (a->last_minute > b->last_minute) - (a->last_minute < b->last_minute);
}

static int compare_rows(const void *left, const void *right, void *rules)
{
    const StandingsRow *a = left;
    const StandingsRow *b = right;
    return compare_results(rules, a, b) ?: (a->team > b->team) - (a->team < b->team);
}

static StandingsRow *row_at(const Standings *standings, size_t place)
{
    return &g_array_index(standings->rows, StandingsRow, place);
}

static size_t count_cells(const StandingsInput *input)
{
    return (size_t)input->team_ids->len * input->problem_ids->len;
}

Standings *standings_new(StandingsRules rules, const StandingsInput *input, bool marks_first)
{
    size_t problem_count = input->problem_ids->len;
    /* One more, so that it is not NULL even with no problems. */
    StandingsCell *cells = g_new0(StandingsCell, count_cells(input) + 1);
    replay(rules, input, marks_first, cells);
    for (size_t index = 0; index < count_cells(input); index++) {
        g_clear_pointer(&cells[index].best_scores, g_array_unref);
    }
    GArray *rows = g_array_new(false, false, sizeof(StandingsRow));
    for (size_t team = 0; team < input->team_ids->len; team++) {
        StandingsRow row = add_up(rules, team, &cells[team * problem_count], problem_count);
        g_array_append_val(rows, row);
    }
    g_array_sort_with_data(rows, compare_rows, &rules);
    Standings standings = {rules, input, cells, rows};
    return g_memdup2(&standings, sizeof standings);
}

void standings_free(Standings *standings)
{
    g_free(standings->cells);
    g_array_unref(standings->rows);
    g_free(standings);
}

bool standings_is_pending(const Standings *standings, size_t place, size_t problem)
{
    return row_at(standings, place)->cells[problem].pending > 0;
}

bool standings_is_tied(const Standings *standings, size_t place)
{
    const StandingsRow *row = row_at(standings, place);
    return place > 0 && compare_results(&standings->rules, row - 1, row) == 0;
}

size_t standings_reveal(Standings *standings, const Standings *later, size_t place, size_t problem)
{
    size_t problem_count = standings->input->problem_ids->len;
    StandingsRow row = *row_at(standings, place);
    size_t index = row.team * problem_count + problem;
    standings->cells[index] = later->cells[index];
    row = add_up(standings->rules, row.team, row.cells, problem_count);
    while (place > 0 && compare_rows(&row, row_at(standings, place - 1), &standings->rules) < 0) {
        *row_at(standings, place) = *row_at(standings, place - 1);
        place--;
    }
    *row_at(standings, place) = row;
    return place;
}

json_t *standings_view_cell(const Standings *standings, size_t place, size_t problem)
{
    const StandingsCell *cell = &row_at(standings, place)->cells[problem];
    const char *problem_id = standings->input->problem_ids->pdata[problem];
    json_t *object = json_pack("{ss sI sI}", "problem_id", problem_id, "num_judged",
                               (json_int_t)cell->judged, "num_pending", (json_int_t)cell->pending);
    if (standings->rules.by_score) {
        json_object_set_new(object, "score", json_from_number(cell->score));
    } else {
        json_object_set_new(object, "solved", json_boolean(cell->solved));
    }
    if (cell->solved || cell->score > 0) {
        json_object_set_new(object, "time", json_integer(cell->minute));
    }
    if (cell->first_to_solve) {
        json_object_set_new(object, "first_to_solve", json_true());
    }
    return object;
}

json_t *standings_view_score(const Standings *standings, size_t place)
{
    const StandingsRow *row = row_at(standings, place);
    json_t *score = standings->rules.by_score
                        ? json_pack("{so}", "score", json_from_number(row->points))
                        : json_pack("{sI sI}", "num_solved", (json_int_t)row->points, "total_time",
                                    (json_int_t)row->total_minutes);
    if (row->points > 0) {
        json_object_set_new(score, "time", json_integer(row->last_minute));
    }
    return score;
}

static json_t *view_row(const Standings *standings, size_t place, size_t rank)
{
    json_t *problems = json_array();
    for (size_t problem = 0; problem < standings->input->problem_ids->len; problem++) {
        json_array_append_new(problems, standings_view_cell(standings, place, problem));
    }
    const char *team_id = standings->input->team_ids->pdata[row_at(standings, place)->team];
    return json_pack("{sI ss so so}", "rank", (json_int_t)rank, "team_id", team_id, "score",
                     standings_view_score(standings, place), "problems", problems);
}

json_t *standings_view_rows(const Standings *standings)
{
    json_t *rows = json_array();
    size_t rank = 1;
    for (size_t place = 0; place < standings->rows->len; place++) {
        if (!standings_is_tied(standings, place)) {
            rank = place + 1;
        }
        json_array_append_new(rows, view_row(standings, place, rank));
    }
    return rows;
}

json_t *standings_rows(StandingsRules rules, const StandingsInput *input, bool marks_first)
{
    g_autoptr(Standings) standings = standings_new(rules, input, marks_first);
    return standings_view_rows(standings);
}

char *standings_name_key(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *apart = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    GString *key = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_ismark(g_utf8_get_char(at))) {
            g_string_append_unichar(key, g_utf8_get_char(at));
        }
    }
    return g_string_free(key, false);
}
