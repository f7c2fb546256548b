#include "report/json.h"

#include "tests/support/made_verdict.h"

#include <signal.h>

TestSuite(json, .timeout = 30);

/* `expected` is the value's JSON with ' for ", or "absent". */
static void expect_member(json_t *object, const char *key, const char *expected)
{
    json_t *value = json_object_get(object, key);
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : strdup("absent");
    cr_expect_str_eq(g_strdelimit(text, "\"", '\''), expected, "%s is %s", key, text);
    free(text);
}

static json_t *test_of(json_t *line, size_t index)
{
    return json_array_get(json_object_get(line, "tests"), index);
}

Test(json, a_test_tells_how_it_ended_and_has_its_hint_only_if_it_failed)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    made_group(problem, "a", 3);
    problem_test(problem, 0)->hint = "unneeded";
    problem_test(problem, 1)->hint = "mind the end";
    g_autoptr(Verdict) verdict = made_verdict(problem, ".R");
    g_ptr_array_add(verdict->not_run, problem_test(problem, 2));
    made_outcome(verdict, 1)->exit_code = -1;
    made_outcome(verdict, 1)->signal = SIGSEGV;
    json_auto_t *line = json_from_verdict(verdict);
    expect_member(line, "verdict", "'RTE'");
    expect_member(line, "not_run", "['a/3']");
    expect_member(test_of(line, 0), "exit_code", "0");
    expect_member(test_of(line, 0), "signal", "null");
    expect_member(test_of(line, 0), "hint", "absent");
    expect_member(test_of(line, 1), "name", "'a/2'");
    expect_member(test_of(line, 1), "exit_code", "null");
    expect_member(test_of(line, 1), "signal_name", "'SIGSEGV'");
    expect_member(test_of(line, 1), "hint", "'mind the end'");
}

Test(json, a_score_is_whole_where_it_can_be_and_null_where_there_is_none)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    Group *group = made_group(problem, "a", 1);
    group->scoring.max_score = 30;
    g_autoptr(Verdict) verdict = made_verdict(problem, "J");
    verdict->score = NAN;
    verdict->max_score = INFINITY;
    GroupVerdict groups[] = {{group, VERDICT_JE, 5}, {group, VERDICT_NOT_RUN, 0.5}};
    g_array_append_vals(verdict->groups, groups, G_N_ELEMENTS(groups));
    json_auto_t *line = json_from_verdict(verdict);
    expect_member(line, "score", "null");
    expect_member(line, "max_score", "null");
    expect_member(line, "groups",
                  "[{'name': 'a', 'verdict': 'JE', 'score': null, 'max_score': 30}, "
                  "{'name': 'a', 'verdict': null, 'score': 0.5, 'max_score': 30}]");
}

Test(json, limits_are_in_the_units_that_their_names_give)
{
    Limits limits = {
        .cpu_us = 1500, .wall_us = 2000, .memory_kib = 64, .output_bytes = 512, .processes = 2};
    json_auto_t *line = json_from_execution(&(Outcome){0}, &limits, ISOLATION_LANDLOCK);
    expect_member(line, "isolation", "'landlock'");
    expect_member(line, "limits",
                  "{'cpu_ms': 1.5, 'wall_ms': 2, 'memory_kib': 64, 'output_kib': 0.5, "
                  "'processes': 2}");
}

Test(json, a_refusal_is_one_line_of_ascii_whatever_bytes_it_quotes)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    g_autoptr(Verdict) verdict = made_verdict(problem, "");
    verdict->refusal = g_strdup("é\xff\n\x1b");
    json_auto_t *line = json_from_verdict(verdict);
    g_autoptr(GString) text = g_string_new(NULL);
    json_append_line(text, line);
    cr_expect_str_eq(g_strdelimit(text->str, "\"", '\''),
                     "{'schema': 1, 'type': 'error', 'submission': 'a.c', "
                     "'message': '\\u00E9\\uFFFD\\n\\u001B'}\n");
}
