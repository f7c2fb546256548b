#include <criterion/criterion.h>

#include "site/contest/standings/standings.h"

#define MINUTE_MS ((gint64)60000)

enum { TEAMS = 4, PROBLEMS = 3, SUBTASKS = 3 };

static const StandingsRules ICPC = {false, 20, 300 * MINUTE_MS, NEVER_MS};
static const StandingsRules FROZEN = {false, 20, 300 * MINUTE_MS, 240 * MINUTE_MS};
static const StandingsRules IOI = {true, 20, 300 * MINUTE_MS, NEVER_MS};

static StandingsInput input;

static void open_input(void)
{
    input = (StandingsInput){g_ptr_array_new(), g_ptr_array_new(),
                             g_array_new(false, false, sizeof(StandingsAttempt))};
    static char *const IDS[] = {"0", "1", "2", "3"};
    for (size_t team = 0; team < TEAMS; team++) {
        g_ptr_array_add(input.team_ids, IDS[team]);
    }
    for (size_t problem = 0; problem < PROBLEMS; problem++) {
        g_ptr_array_add(input.problem_ids, IDS[problem]);
    }
}

static void close_input(void)
{
    g_ptr_array_unref(input.team_ids);
    g_ptr_array_unref(input.problem_ids);
    g_array_unref(input.attempts);
}

TestSuite(standings, .init = open_input, .fini = close_input, .timeout = 30);

static StandingsAttempt *attempt_at(size_t index)
{
    return &g_array_index(input.attempts, StandingsAttempt, index);
}

static StandingsAttempt *submit(size_t team, size_t problem, gint64 minute, AttemptResult result)
{
    StandingsAttempt attempt = {team, problem, minute * MINUTE_MS, result, NULL, 0};
    g_array_append_val(input.attempts, attempt);
    return attempt_at(input.attempts->len - 1);
}

static void submit_scores(size_t team, size_t problem, gint64 minute, const double *scores)
{
    StandingsAttempt *attempt = submit(team, problem, minute, ATTEMPT_REJECTED);
    attempt->scores = scores;
    attempt->score_count = SUBTASKS;
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static size_t team_of(const json_t *row)
{
    return (size_t)(*json_string_value(json_object_get(row, "team_id")) - '0');
}

static const json_t *row_of(const json_t *rows, size_t team)
{
    size_t place = 0;
    while (team_of(json_array_get(rows, place)) != team) {
        place++;
    }
    return json_array_get(rows, place);
}

static const json_t *cell_of(const json_t *rows, size_t team, size_t problem)
{
    return json_array_get(json_object_get(row_of(rows, team), "problems"), problem);
}

/* `expected` is written with ' for ". */
static void expect_json(const json_t *value, const char *expected)
{
    g_autofree char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(10));
    cr_expect_str_eq(g_strdelimit(text, "\"", '\''), expected);
}

static void expect_score(StandingsRules rules, size_t team, const char *expected)
{
    json_auto_t *rows = standings_rows(rules, &input, true);
    expect_json(json_object_get(row_of(rows, team), "score"), expected);
}

static void expect_cell(StandingsRules rules, size_t team, size_t problem, const char *expected)
{
    json_auto_t *rows = standings_rows(rules, &input, false);
    expect_json(cell_of(rows, team, problem), expected);
}

/* `expected` has rank:team for each row, and * for each problem that it solved first. */
static void expect_order(StandingsRules rules, const char *expected)
{
    json_auto_t *rows = standings_rows(rules, &input, true);
    g_autoptr(GString) order = g_string_new(NULL);
    for (size_t place = 0; place < json_array_size(rows); place++) {
        const json_t *row = json_array_get(rows, place);
        g_string_append_printf(order, " %g:%zu", number_at(row, "rank"), team_of(row));
        for (size_t problem = 0; problem < PROBLEMS; problem++) {
            if (json_object_get(cell_of(rows, team_of(row), problem), "first_to_solve")) {
                g_string_append_c(order, '*');
            }
        }
    }
    cr_expect_str_eq(order->str + 1, expected);
}

Test(standings, a_solve_costs_its_minute_and_the_rejections_before_it)
{
    submit(0, 0, 5, ATTEMPT_REJECTED);
    submit(0, 0, 6, ATTEMPT_NO_PENALTY);
    submit(0, 0, 10, ATTEMPT_SOLVED)->time_ms += MINUTE_MS - 1;
    submit(0, 0, 12, ATTEMPT_REJECTED);
    submit(0, 0, 13, ATTEMPT_PENDING);
    submit(0, 1, 14, ATTEMPT_REJECTED);
    expect_score(ICPC, 0, "{'num_solved':1,'total_time':30,'time':10}");
    expect_score(ICPC, 1, "{'num_solved':0,'total_time':0}");
    expect_cell(ICPC, 0, 0,
                "{'problem_id':'0','num_judged':2,'num_pending':0,'solved':true,'time':10}");
    expect_cell(ICPC, 0, 1, "{'problem_id':'1','num_judged':1,'num_pending':0,'solved':false}");
}

Test(standings, the_earlier_last_solve_wins_and_a_tie_skips_a_rank)
{
    const gint64 minutes[TEAMS][2] = {{10, 50}, {20, 40}, {40, 20}, {30, 30}};
    for (size_t team = 0; team < TEAMS; team++) {
        submit(team, 0, minutes[team][0], ATTEMPT_SOLVED);
        submit(team, 1, minutes[team][1], ATTEMPT_SOLVED);
    }
    expect_order(ICPC, "1:3 2:1 2:2* 4:0*");
}

Test(standings, only_attempts_within_the_contest_count)
{
    submit(0, 0, 0, ATTEMPT_SOLVED)->time_ms--;
    submit(1, 0, 300, ATTEMPT_SOLVED);
    submit(2, 0, 300, ATTEMPT_SOLVED)->time_ms--;
    submit(3, 1, 0, ATTEMPT_SOLVED);
    expect_order(ICPC, "1:3* 2:2* 3:0 3:1");
}

Test(standings, a_rejudgement_moves_the_penalty_and_the_first_solve)
{
    submit(0, 0, 10, ATTEMPT_REJECTED);
    submit(0, 0, 20, ATTEMPT_REJECTED);
    submit(1, 0, 25, ATTEMPT_SOLVED);
    submit(0, 0, 30, ATTEMPT_SOLVED);
    expect_score(ICPC, 0, "{'num_solved':1,'total_time':70,'time':30}");
    expect_order(ICPC, "1:1* 2:0 3:2 3:3");
    attempt_at(0)->result = ATTEMPT_SOLVED;
    expect_score(ICPC, 0, "{'num_solved':1,'total_time':10,'time':10}");
    expect_order(ICPC, "1:0* 2:1 3:2 3:3");
}

Test(standings, a_later_solve_that_is_judged_first_waits_for_the_earlier_attempt)
{
    submit(1, 0, 11, ATTEMPT_SOLVED);
    submit(0, 0, 10, ATTEMPT_PENDING);
    expect_order(ICPC, "1:1 2:0 2:2 2:3");
    attempt_at(1)->result = ATTEMPT_SOLVED;
    expect_order(ICPC, "1:0* 2:1 3:2 3:3");
    attempt_at(1)->result = ATTEMPT_REJECTED;
    expect_order(ICPC, "1:1* 2:0 2:2 2:3");
}

Test(standings, nothing_tells_results_during_the_freeze_apart)
{
    static const double SCORES[SUBTASKS] = {10, 20, 70};
    submit(0, 0, 240, ATTEMPT_PENDING);
    submit(0, 0, 250, ATTEMPT_PENDING);
    expect_cell(FROZEN, 0, 0, "{'problem_id':'0','num_judged':0,'num_pending':2,'solved':false}");
    for (int by_score = 0; by_score <= 1; by_score++) {
        StandingsRules rules = FROZEN;
        rules.by_score = by_score;
        *attempt_at(0) = (StandingsAttempt){0, 0, rules.freeze_ms, ATTEMPT_PENDING, NULL, 0};
        json_auto_t *unjudged = standings_rows(rules, &input, true);
        for (AttemptResult result = ATTEMPT_SOLVED; result <= ATTEMPT_NO_PENALTY; result++) {
            *attempt_at(0) = (StandingsAttempt){0, 0, rules.freeze_ms, result, SCORES, SUBTASKS};
            json_auto_t *judged = standings_rows(rules, &input, true);
            cr_expect(json_equal(judged, unjudged), "result %d shows", result);
        }
    }
}

Test(standings, a_task_scores_the_best_of_each_subtask)
{
    submit_scores(0, 0, 10, (const double[]){20, 0, 5});
    submit_scores(0, 0, 20, (const double[]){0, 30, 2.5});
    submit_scores(0, 0, 30, (const double[]){20, 30, 0});
    submit_scores(0, 1, 40, (const double[]){0, 0, 0});
    expect_score(IOI, 0, "{'score':55,'time':20}");
    expect_cell(IOI, 0, 0,
                "{'problem_id':'0','num_judged':3,'num_pending':0,'score':55,'time':20}");
    expect_cell(IOI, 0, 1, "{'problem_id':'1','num_judged':1,'num_pending':0,'score':0}");
}

Test(standings, equal_scores_tie_whatever_their_time_and_rounding)
{
    submit_scores(1, 0, 90, (const double[]){0.3, 0, 0});
    submit_scores(2, 0, 10, (const double[]){0.1, 0.2, 0});
    submit_scores(3, 0, 20, (const double[]){0.1, 0, 0});
    submit_scores(3, 1, 20, (const double[]){0.2, 0, 0});
    expect_order(IOI, "1:1 1:2 1:3 4:0");
}

/* The model sorts nothing and keeps no state: it asks each question of every attempt. */

typedef struct {
    double judged;
    double pending;
    double merit;
    double minute;
    bool first;
} Model;

static bool is_before(const StandingsAttempt *a, const StandingsAttempt *b)
{
    return a->time_ms < b->time_ms || (a->time_ms == b->time_ms && a < b);
}

/* An attempt outside the contest is as good as a free one. */
static AttemptResult shown(StandingsRules rules, const StandingsAttempt *attempt)
{
    if (attempt->time_ms < 0 || attempt->time_ms >= rules.duration_ms) {
        return ATTEMPT_NO_PENALTY;
    }
    return attempt->time_ms >= rules.freeze_ms ? ATTEMPT_PENDING : attempt->result;
}

static bool follows(StandingsRules rules, const StandingsAttempt *attempt, AttemptResult result,
                    bool of_any_team)
{
    bool found = false;
    for (size_t index = 0; index < input.attempts->len; index++) {
        const StandingsAttempt *other = attempt_at(index);
        found |= other->problem == attempt->problem && is_before(other, attempt) &&
                 (of_any_team || other->team == attempt->team) && shown(rules, other) == result;
    }
    return found;
}

static double score_until(StandingsRules rules, size_t team, size_t problem, gint64 time_ms)
{
    double sum = 0;
    for (size_t subtask = 0; subtask < SUBTASKS; subtask++) {
        double best = 0;
        for (size_t index = 0; index < input.attempts->len; index++) {
            const StandingsAttempt *each = attempt_at(index);
            AttemptResult result = shown(rules, each);
            if (each->team == team && each->problem == problem && each->time_ms <= time_ms &&
                (result == ATTEMPT_SOLVED || result == ATTEMPT_REJECTED)) {
                best = MAX(best, each->scores[subtask]);
            }
        }
        sum += best;
    }
    return sum;
}

static Model model_cell(StandingsRules rules, size_t team, size_t problem)
{
    Model cell = {.merit = rules.by_score ? score_until(rules, team, problem, NEVER_MS) : 0};
    for (size_t index = 0; index < input.attempts->len; index++) {
        const StandingsAttempt *each = attempt_at(index);
        AttemptResult result = shown(rules, each);
        if (each->team != team || each->problem != problem ||
            (!rules.by_score && follows(rules, each, ATTEMPT_SOLVED, false))) {
            continue;
        }
        cell.pending += result == ATTEMPT_PENDING;
        cell.judged += result == ATTEMPT_SOLVED || result == ATTEMPT_REJECTED;
        cell.first |= result == ATTEMPT_SOLVED && !follows(rules, each, ATTEMPT_SOLVED, true) &&
                      !follows(rules, each, ATTEMPT_PENDING, true);
        bool gains = rules.by_score ? score_until(rules, team, problem, each->time_ms) >
                                          score_until(rules, team, problem, each->time_ms - 1)
                                    : result == ATTEMPT_SOLVED;
        gint64 minute = each->time_ms / MINUTE_MS;
        cell.minute = gains ? MAX(cell.minute, (double)minute) : cell.minute;
        cell.merit += gains && !rules.by_score;
    }
    return cell;
}

/* Returns one number that is larger for a better team. */
static double check_team(StandingsRules rules, const json_t *rows, size_t team, unsigned seed)
{
    double merit = 0;
    double total = 0;
    double last = 0;
    for (size_t problem = 0; problem < PROBLEMS; problem++) {
        Model model = model_cell(rules, team, problem);
        const json_t *cell = cell_of(rows, team, problem);
        double gained = number_at(cell, "score") + json_is_true(json_object_get(cell, "solved"));
        cr_assert(number_at(cell, "num_judged") == model.judged &&
                      number_at(cell, "num_pending") == model.pending && gained == model.merit &&
                      number_at(cell, "time") == model.minute &&
                      json_is_true(json_object_get(cell, "first_to_solve")) == model.first,
                  "seed %u, team %zu, problem %zu", seed, team, problem);
        merit += model.merit;
        total += model.merit * (model.minute + (model.judged - 1) * rules.penalty_minutes);
        last = MAX(last, model.minute);
    }
    const json_t *score = json_object_get(row_of(rows, team), "score");
    cr_assert(number_at(score, rules.by_score ? "score" : "num_solved") == merit &&
                  (rules.by_score || number_at(score, "total_time") == total),
              "seed %u, team %zu", seed, team);
    return rules.by_score ? merit : merit * 1e6 - total * 1e3 - last;
}

/* Short, so that attempts often share a time, fall on a boundary, or leave teams tied. */
static StandingsRules invent_contest(unsigned seed)
{
    static const double SCORES[][SUBTASKS] = {{0, 0, 0}, {1, 0, 2}, {0, 3, 0.5}, {1, 3, 4}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_array_set_size(input.attempts, 0);
    for (int left = g_rand_int_range(random, 0, 40); left > 0; left--) {
        size_t team = g_rand_int(random) % TEAMS;
        size_t problem = g_rand_int(random) % PROBLEMS;
        submit_scores(team, problem, 0, SCORES[g_rand_int(random) % G_N_ELEMENTS(SCORES)]);
        StandingsAttempt *attempt = attempt_at(input.attempts->len - 1);
        attempt->time_ms = g_rand_int_range(random, -1, 14) * MINUTE_MS / 2;
        attempt->result =
            (AttemptResult)g_rand_int_range(random, ATTEMPT_PENDING, ATTEMPT_NO_PENALTY + 1);
    }
    return (StandingsRules){seed % 2, seed % 3, 6 * MINUTE_MS,
                            seed % 5 < 2 ? 4 * MINUTE_MS : NEVER_MS};
}

Test(standings, random_contests_agree_with_a_naive_model)
{
    for (unsigned seed = 0; seed < 1000; seed++) {
        StandingsRules rules = invent_contest(seed);
        json_auto_t *rows = standings_rows(rules, &input, true);
        double worth[TEAMS];
        for (size_t team = 0; team < TEAMS; team++) {
            worth[team] = check_team(rules, rows, team, seed);
        }
        for (size_t team = 0; team < TEAMS; team++) {
            size_t better = 0;
            size_t tied_before = 0;
            for (size_t other = 0; other < TEAMS; other++) {
                better += worth[other] > worth[team];
                tied_before += worth[other] == worth[team] && other < team;
            }
            const json_t *row = json_array_get(rows, better + tied_before);
            cr_assert(team_of(row) == team && number_at(row, "rank") == (double)better + 1,
                      "seed %u, team %zu", seed, team);
        }
    }
}
