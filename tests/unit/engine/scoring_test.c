#include "engine/scoring.h"
#include "problem/test_links.h"

#include <criterion/criterion.h>

TestSuite(scoring, .timeout = 30);

/* Each test's name ends in the outcome that it gives: + for AC, or W, T, R or J. */
static const Outcome *demand(const Test *test, void *context)
{
    static const char LETTERS[] = "+WOTMRSCJ";
    Outcome *outcome = &g_array_index(((Verdict *)context)->outcomes, Outcome, test->index);
    outcome->code = (VerdictCode)(strchr(LETTERS, test->name[strlen(test->name) - 1]) - LETTERS);
    outcome->cpu_ms = (double)test->index;
    return outcome;
}

static Group *add_group(Problem *problem, const char *name, double max_score, const char *outcomes)
{
    Group *group = problem_add_group(problem, problem->root, name);
    group->is_subtask = true;
    group->scoring.max_score = max_score;
    for (size_t index = 0; outcomes[index]; index++) {
        g_autofree char *test = g_strdup_printf("%s/%zu%c", name, index, outcomes[index]);
        problem_add_test(problem, group, test_new(test));
    }
    return group;
}

static Problem *new_scored_problem(void)
{
    Problem *problem = problem_new("p", ".");
    problem->root->scoring.stops_at_failure = false;
    problem->root->scoring.score_rule = SCORE_SUM;
    return problem;
}

static Verdict *grade(const Problem *problem, bool all)
{
    Verdict *verdict = verdict_new(problem, "s");
    g_array_set_size(verdict->outcomes, problem->tests->len);
    scoring_run(&(ScoringRequest){.demand = demand, .context = verdict, .all = all}, verdict);
    return verdict;
}

Test(scoring, a_pass_fail_problem_stops_at_its_first_failure)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    add_group(problem, "a", 0, "++TW");
    add_group(problem, "b", 0, "R");
    g_autoptr(Verdict) verdict = grade(problem, false);
    cr_assert_eq(verdict->code, VERDICT_TLE);
    cr_assert_str_eq(verdict->message, "time limit exceeded on a/2T");
    cr_assert_eq(verdict->score, 0);
    cr_assert_eq(verdict->tests->len, 3);
    cr_assert_eq(verdict->cpu_ms, 2);
}

Test(scoring, subtasks_score_apart_and_the_first_failure_is_the_verdict)
{
    g_autoptr(Problem) problem = new_scored_problem();
    add_group(problem, "a", 20, "+W+");
    add_group(problem, "b", 30, "++");
    add_group(problem, "c", 50, "R+");
    g_autoptr(Verdict) verdict = grade(problem, false);
    cr_assert_eq(verdict->code, VERDICT_WA);
    cr_assert_eq(verdict->score, 30);
    cr_assert_eq(verdict->tests->len, 5);
    cr_assert_eq(g_array_index(verdict->groups, GroupVerdict, 2).code, VERDICT_RTE);
}

Test(scoring, a_group_whose_requirement_failed_is_not_run)
{
    g_autoptr(Problem) problem = new_scored_problem();
    Group *first = add_group(problem, "a", 40, "W");
    g_ptr_array_add(add_group(problem, "b", 60, "++")->scoring.required, first);
    g_autoptr(Verdict) verdict = grade(problem, false);
    cr_assert_eq(verdict->score, 0);
    cr_assert_eq(verdict->tests->len, 1);
    cr_assert_eq(g_array_index(verdict->groups, GroupVerdict, 1).code, VERDICT_NOT_RUN);
}

Test(scoring, equal_shares_add_up_exactly)
{
    g_autoptr(Problem) problem = new_scored_problem();
    Scoring *scoring = &add_group(problem, "a", 100, "+++++++++++")->scoring;
    scoring->score_rule = SCORE_SUM;
    scoring->accept_score = 100.0 / 11;
    g_autoptr(Verdict) verdict = grade(problem, false);
    cr_assert_eq(verdict->score, 100);
}

Test(scoring, a_judge_error_outweighs_an_earlier_failure_and_leaves_no_score)
{
    g_autoptr(Problem) problem = new_scored_problem();
    add_group(problem, "a", 50, "W");
    add_group(problem, "b", 50, "J")->scoring.verdict_rule = VERDICT_RULE_ALWAYS_ACCEPT;
    g_autoptr(Verdict) verdict = grade(problem, false);
    cr_assert_eq(verdict->code, VERDICT_JE);
    cr_assert(isnan(verdict->score));
}

static void randomize(Scoring *scoring, GRand *random)
{
    scoring->stops_at_failure = g_rand_boolean(random);
    scoring->verdict_rule = g_rand_int_range(random, 0, VERDICT_RULE_ALWAYS_ACCEPT + 1);
    scoring->score_rule = g_rand_int_range(random, 0, SCORE_AVERAGE + 1);
    scoring->accepts_if_any = g_rand_int_range(random, 0, 4) == 0;
    scoring->accept_score = g_rand_int_range(random, 1, 10);
}

static Problem *new_random_problem(GRand *random)
{
    Problem *problem = problem_new("p", ".");
    randomize(&problem->root->scoring, random);
    for (char name[] = "a"; name[0] < 'e'; name[0]++) {
        char outcomes[4] = "";
        for (size_t index = 0; index + 1 < sizeof outcomes; index++) {
            outcomes[index] = "+++++++WTR"[g_rand_int_range(random, 0, 10)];
        }
        randomize(&add_group(problem, name, 25, outcomes)->scoring, random);
    }
    test_links_set(problem);
    return problem;
}

Test(scoring, running_everything_changes_neither_verdict_nor_score)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        g_autoptr(Problem) problem = new_random_problem(random);
        g_autoptr(Verdict) lazy = grade(problem, false);
        g_autoptr(Verdict) full = grade(problem, true);
        cr_assert_eq(full->tests->len, problem->tests->len);
        cr_assert_eq(lazy->code, full->code, "round %d", round);
        cr_assert_eq(lazy->score, full->score, "round %d", round);
    }
}

Test(scoring, no_test_that_a_failure_is_said_to_skip_is_asked_for)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 500; round++) {
        g_autoptr(Problem) problem = new_random_problem(random);
        g_autoptr(Verdict) verdict = grade(problem, false);
        for (size_t index = 1; index < verdict->tests->len; index++) {
            const TestVerdict *before = &g_array_index(verdict->tests, TestVerdict, index - 1);
            const Test *next = g_array_index(verdict->tests, TestVerdict, index).test;
            cr_assert(before->outcome->code == VERDICT_AC ||
                      next->index >= before->test->after_failure);
        }
    }
}
