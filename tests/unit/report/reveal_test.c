#include "report/reveal.h"

#include "tests/support/made_verdict.h"

TestSuite(reveal, .timeout = 30);

enum { SAMPLE, SECRET };

static Problem *new_problem(Reveal reveal)
{
    Problem *problem = problem_new("p", ".");
    problem->reveal = reveal;
    made_group(problem, "sample", 1);
    made_group(problem, "secret", 1);
    return problem;
}

static void expect_text(char *taken, const char *expected)
{
    cr_expect_eq(g_strcmp0(taken, expected), 0, "wanted: %s\ngot: %s", expected, taken);
    g_free(taken);
}

static char *evidence(const Verdict *verdict, size_t test_index)
{
    return reveal_evidence(verdict->problem,
                           &g_array_index(verdict->tests, TestVerdict, test_index));
}

Test(reveal, the_setting_decides_for_secret_tests_alone)
{
    const struct {
        Reveal reveal;
        bool shows_name;
        bool shows_data;
    } CASES[] = {
        {REVEAL_SAMPLES, false, false}, {REVEAL_NAMES, true, false}, {REVEAL_ALL, true, true}};
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        g_autoptr(Problem) problem = new_problem(CASES[index].reveal);
        const Test *sample = problem_test(problem, SAMPLE);
        Test *secret = problem_test(problem, SECRET);
        cr_expect(reveal_shows_name(problem, sample) && test_shows_data(problem, sample));
        cr_expect_eq(reveal_shows_name(problem, secret), CASES[index].shows_name);
        cr_expect_eq(test_shows_data(problem, secret), CASES[index].shows_data);
        secret->full_feedback = true;
        cr_expect(reveal_shows_name(problem, secret) && test_shows_data(problem, secret));
    }
}

Test(reveal, the_message_names_the_failed_test_only_if_it_may)
{
    g_autoptr(Problem) problem = new_problem(REVEAL_NAMES);
    g_autoptr(Verdict) verdict = made_verdict(problem, ".R");
    made_outcome(verdict, SECRET)->detail = g_strdup("status 3");
    expect_text(reveal_message(verdict), "run-time error on secret/1: status 3");
    problem_test(problem, SECRET)->description = "an empty list";
    expect_text(reveal_message(verdict), "run-time error on an empty list: status 3");
    problem->reveal = REVEAL_SAMPLES;
    expect_text(reveal_message(verdict), "run-time error on a secret test");
}

Test(reveal, a_verdict_that_no_test_gave_keeps_its_message_unless_it_is_accepted)
{
    g_autoptr(Problem) problem = new_problem(REVEAL_SAMPLES);
    g_autoptr(Verdict) verdict = made_verdict(problem, "");
    verdict->message = g_strdup("compile error");
    expect_text(reveal_message(verdict), "");
    verdict->code = VERDICT_CE;
    expect_text(reveal_message(verdict), "compile error");
}

Test(reveal, a_validators_message_is_kept_back_with_the_tests_data)
{
    g_autoptr(Problem) problem = new_problem(REVEAL_NAMES);
    g_autoptr(Verdict) verdict = made_verdict(problem, ".W");
    made_outcome(verdict, SECRET)->detail = g_strdup("you said 42");
    problem->interactor = &(Tool){0};
    expect_text(reveal_message(verdict), "wrong answer on secret/1");
    problem->reveal = REVEAL_ALL;
    expect_text(reveal_message(verdict), "wrong answer on secret/1: you said 42");
    problem->interactor = NULL;
}

Test(reveal, evidence_is_of_shown_tests_and_has_no_advice_for_the_teacher)
{
    g_autoptr(Problem) problem = new_problem(REVEAL_NAMES);
    g_autoptr(Verdict) verdict = made_verdict(problem, "WW");
    made_outcome(verdict, SAMPLE)->judge_message = g_strdup("case differs: compare: {case: no}");
    made_outcome(verdict, SECRET)->judge_message = g_strdup("expected 42");
    expect_text(evidence(verdict, SAMPLE), "case differs");
    expect_text(evidence(verdict, SECRET), NULL);
    problem->reveal = REVEAL_ALL;
    expect_text(evidence(verdict, SECRET), "expected 42");
    made_outcome(verdict, SECRET)->code = VERDICT_JE;
    expect_text(evidence(verdict, SECRET), NULL);
}
