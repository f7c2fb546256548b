#include <criterion/criterion.h>

#include "site/contest/standings/resolver.h"

#define MINUTE_MS ((gint64)60000)

enum { MOST_TEAMS = 9, PROBLEMS = 3, SUBTASKS = 2, MOST_ATTEMPTS = 40, CONTESTS = 150 };

static StandingsInput input;

static void open_input(void)
{
    input = (StandingsInput){g_ptr_array_new(), g_ptr_array_new(),
                             g_array_new(false, false, sizeof(StandingsAttempt))};
}

static void close_input(void)
{
    g_ptr_array_unref(input.team_ids);
    g_ptr_array_unref(input.problem_ids);
    g_array_unref(input.attempts);
}

TestSuite(resolver, .init = open_input, .fini = close_input, .timeout = 30);

static void begin_contest(size_t team_count)
{
    static char *const IDS[MOST_TEAMS] = {"0", "1", "2", "3", "4", "5", "6", "7", "8"};
    close_input();
    open_input();
    for (size_t team = 0; team < team_count; team++) {
        g_ptr_array_add(input.team_ids, IDS[team]);
    }
    for (size_t problem = 0; problem < PROBLEMS; problem++) {
        g_ptr_array_add(input.problem_ids, IDS[problem]);
    }
}

static void submit(size_t team, size_t problem, gint64 minute, AttemptResult result)
{
    StandingsAttempt attempt = {team, problem, minute * MINUTE_MS, result, NULL, 0};
    g_array_append_val(input.attempts, attempt);
}

/* Few minutes and few scores make many ties. Some attempts lie outside the contest. */
static StandingsRules make_random_contest(guint32 seed)
{
    static const double SCORES[][SUBTASKS] = {{0, 0}, {0.1, 0}, {0, 0.2}, {0.3, 0}, {0.3, 0.2}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int team_count = g_rand_int_range(random, 1, MOST_TEAMS + 1);
    begin_contest(team_count);
    for (int left = g_rand_int_range(random, 0, MOST_ATTEMPTS); left > 0; left--) {
        StandingsAttempt attempt = {.score_count = SUBTASKS};
        attempt.team = g_rand_int_range(random, 0, team_count);
        attempt.problem = g_rand_int_range(random, 0, PROBLEMS);
        attempt.time_ms = g_rand_int_range(random, -1, 10) * MINUTE_MS / 2;
        attempt.result = g_rand_int_range(random, ATTEMPT_SOLVED, ATTEMPT_NO_PENALTY + 1);
        attempt.scores = SCORES[g_rand_int_range(random, 0, G_N_ELEMENTS(SCORES))];
        g_array_append_val(input.attempts, attempt);
    }
    return (StandingsRules){seed % 2, 1, 4 * MINUTE_MS, g_rand_int_range(random, 0, 4) * MINUTE_MS};
}

static size_t number_at(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

static size_t id_at(const json_t *object, const char *key)
{
    return (size_t)(*json_string_value(json_object_get(object, key)) - '0');
}

/* PROBLEMS if it has none. */
static size_t first_pending(const json_t *row)
{
    const json_t *cells = json_object_get(row, "problems");
    size_t problem = 0;
    while (problem < PROBLEMS && number_at(json_array_get(cells, problem), "num_pending") == 0) {
        problem++;
    }
    return problem;
}

/* What a page does with a step. Each row has "is_tied" meanwhile. */
static void play_step(json_t *rows, size_t place, json_t *reveals)
{
    for (size_t at = 0; at < json_array_size(rows); at++) {
        json_t *row = json_array_get(rows, at);
        bool is_tied = number_at(row, "rank") == number_at(json_array_get(rows, at - 1), "rank");
        json_object_set_new(row, "is_tied", json_boolean(is_tied));
    }
    json_t *moved = json_incref(json_array_get(rows, place));
    json_t *cell = json_object_get(reveals, "cell");
    json_array_set(json_object_get(moved, "problems"), id_at(cell, "problem_id"), cell);
    json_object_set(moved, "score", json_object_get(reveals, "score"));
    json_array_remove(rows, place);
    json_array_insert_new(rows, number_at(reveals, "to"), moved);
    const json_t *ties = json_object_get(reveals, "ties");
    for (size_t index = 0; index < json_array_size(ties); index++) {
        const json_t *pair = json_array_get(ties, index);
        json_t *row = json_array_get(rows, json_integer_value(json_array_get(pair, 0)));
        cr_assert_eq(json_object_set(row, "is_tied", json_array_get(pair, 1)), 0);
    }
    json_int_t rank = 1;
    for (size_t at = 0; at < json_array_size(rows); at++) {
        json_t *row = json_array_get(rows, at);
        rank = json_is_true(json_object_get(row, "is_tied")) ? rank : (json_int_t)at + 1;
        json_object_set_new(row, "rank", json_integer(rank));
        json_object_del(row, "is_tied");
    }
}

/* Ranked afresh, with what the freeze hides in the other cells as not yet judged. */
static json_t *rank_revealed(StandingsRules rules, bool is_revealed[MOST_TEAMS][PROBLEMS])
{
    g_autoptr(GArray) attempts = g_array_copy(input.attempts);
    for (size_t index = 0; index < attempts->len; index++) {
        StandingsAttempt *attempt = &g_array_index(attempts, StandingsAttempt, index);
        if (attempt->time_ms >= rules.freeze_ms && !is_revealed[attempt->team][attempt->problem]) {
            attempt->result = ATTEMPT_PENDING;
        }
    }
    rules.freeze_ms = NEVER_MS;
    return standings_rows(rules, &(StandingsInput){input.team_ids, input.problem_ids, attempts},
                          false);
}

/* A first solve is marked as it is revealed, where a board would wait for earlier attempts. */
static bool equal_but_for_marks(const json_t *rows, const json_t *unmarked)
{
    json_auto_t *copy = json_deep_copy(rows);
    for (size_t index = 0; index < json_array_size(copy) * PROBLEMS; index++) {
        const json_t *cells = json_object_get(json_array_get(copy, index / PROBLEMS), "problems");
        json_object_del(json_array_get(cells, index % PROBLEMS), "first_to_solve");
    }
    return json_equal(copy, unmarked);
}

static void check_contest(guint32 seed)
{
    StandingsRules rules = make_random_contest(seed);
    json_auto_t *resolution = resolver_make_steps(rules, &input);
    json_t *rows = json_object_get(resolution, "rows");
    json_auto_t *frozen = standings_rows(rules, &input, true);
    cr_assert(json_equal(rows, frozen), "seed %u", seed);
    bool is_revealed[MOST_TEAMS][PROBLEMS] = {0};
    size_t places_left = input.team_ids->len;
    const json_t *steps = json_object_get(resolution, "steps");
    for (size_t index = 0; index < json_array_size(steps); index++) {
        size_t place = number_at(json_array_get(steps, index), "place");
        json_t *reveals = json_object_get(json_array_get(steps, index), "reveals");
        const json_t *row = json_array_get(rows, place);
        size_t problem = reveals ? id_at(json_object_get(reveals, "cell"), "problem_id") : PROBLEMS;
        cr_assert(place + 1 == places_left && problem == first_pending(row), "seed %u", seed);
        if (!reveals) {
            places_left--;
            continue;
        }
        is_revealed[id_at(row, "team_id")][problem] = true;
        play_step(rows, place, reveals);
        json_auto_t *expected = rank_revealed(rules, is_revealed);
        cr_assert(equal_but_for_marks(rows, expected), "seed %u, step %zu", seed, index);
    }
    rules.freeze_ms = NEVER_MS;
    json_auto_t *final = standings_rows(rules, &input, true);
    cr_assert(places_left == 0 && json_equal(rows, final), "seed %u", seed);
}

Test(resolver, every_step_from_the_frozen_board_to_the_final_one_is_ranked_as_a_board_is)
{
    for (guint32 seed = 0; seed < CONTESTS; seed++) {
        check_contest(seed);
    }
}

Test(resolver, a_submission_without_a_verdict_leaves_no_steps_unless_it_cannot_count)
{
    const StandingsRules rules = {false, 20, 60 * MINUTE_MS, 30 * MINUTE_MS};
    begin_contest(1);
    submit(0, 0, 10, ATTEMPT_SOLVED);
    submit(0, 0, 40, ATTEMPT_PENDING);
    submit(0, 1, 60, ATTEMPT_PENDING);
    json_auto_t *resolution = resolver_make_steps(rules, &input);
    cr_expect_eq(json_array_size(json_object_get(resolution, "steps")), 1);
    submit(0, 1, 59, ATTEMPT_PENDING);
    cr_expect_null(resolver_make_steps(rules, &input));
}
