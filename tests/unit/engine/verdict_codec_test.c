#include "engine/verdict_codec.h"

#include "problem/test_links.h"
#include "report/json.h"

#include <criterion/criterion.h>

TestSuite(verdict_codec, .timeout = 30);

static Problem *make_problem(void)
{
    Problem *problem = problem_new("sum", "sum");
    Group *group = problem_add_group(problem, problem->root, "secret/a");
    for (int number = 0; number < 3; number++) {
        g_autofree char *name = g_strdup_printf("secret/a/%d", number);
        Test *test = test_new(name);
        test->input_path = g_strdup(number == 2 ? "other" : "shared");
        problem_add_test(problem, group, test);
    }
    test_links_set(problem);
    return problem;
}

/* Its texts have the separators that a sentence would be split at, and bytes that are no UTF-8. */
static Verdict *make_verdict(const Problem *problem, const Language *language)
{
    Verdict *verdict = verdict_new(problem, "a.c");
    verdict->language = language;
    verdict->mode = MODE_FUNCTION;
    verdict->code = VERDICT_TLE;
    verdict->message = g_strdup("a: b; c on d\n\xff\\");
    verdict->score = 0.1 + 0.2;
    verdict->max_score = INFINITY;
    verdict->limits.cpu_us = G_MAXUINT32 + 1ULL;
    verdict->compilation.log = g_strdup("");
    g_array_set_size(verdict->outcomes, problem->tests->len);
    Outcome *outcome = &g_array_index(verdict->outcomes, Outcome, 0);
    *outcome = (Outcome){
        .code = VERDICT_TLE,
        .stop = STOP_CANCELLED,
        .exit_code = -1,
        .cpu_ms = 1e-3 / 3,
        .detail = g_strdup("wrong answer: on 2: \"x\""),
        .refused_call = "socket",
    };
    const TestVerdict tests[] = {
        {problem_test(problem, 0), outcome, NULL, NAN},
        {problem_test(problem, 1), outcome, problem_test(problem, 0), 2.5},
    };
    g_array_append_vals(verdict->tests, tests, G_N_ELEMENTS(tests));
    g_ptr_array_add(verdict->not_run, problem_test(problem, 2));
    GroupVerdict group = {problem->groups->pdata[1], VERDICT_NOT_RUN, NAN};
    g_array_append_val(verdict->groups, group);
    return verdict;
}

Test(verdict_codec, nothing_is_lost)
{
    g_autoptr(Languages) languages = languages_load(NULL);
    g_autoptr(Problem) problem = make_problem();
    g_autoptr(Verdict) before = make_verdict(problem, languages->pdata[0]);
    json_auto_t *encoded = verdict_encode(before);
    g_autoptr(Verdict) after = verdict_decode(encoded, problem, "a.c", languages, NULL);
    cr_assert(after);

    json_auto_t *line_before = json_from_verdict(before);
    json_auto_t *line_after = json_from_verdict(after);
    cr_expect(json_equal(line_before, line_after));
    cr_expect_str_eq(after->message, before->message);
    cr_expect(after->score == before->score && isinf(after->max_score));
    const TestVerdict *repeated = &g_array_index(after->tests, TestVerdict, 1);
    cr_expect_eq(repeated->ran_as, problem_test(problem, 0));
    cr_expect_eq(repeated->outcome->stop, STOP_CANCELLED);
    cr_expect(repeated->outcome->cpu_ms == 1e-3 / 3);
    cr_expect_str_eq(repeated->outcome->detail, "wrong answer: on 2: \"x\"");
    cr_expect_str_eq(repeated->outcome->refused_call, "socket");
}

Test(verdict_codec, one_for_other_tests_is_refused)
{
    g_autoptr(Languages) languages = languages_load(NULL);
    g_autoptr(Problem) problem = make_problem();
    g_autoptr(Verdict) verdict = make_verdict(problem, languages->pdata[0]);
    json_auto_t *encoded = verdict_encode(verdict);
    g_autoptr(Problem) other = problem_new("other", "other");
    g_autoptr(GError) error = NULL;
    cr_expect_null(verdict_decode(encoded, other, "a.c", languages, &error));
    cr_expect(error && !error_is_users(error));
}
