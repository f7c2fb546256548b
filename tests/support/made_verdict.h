/* Problems and verdicts that are made in memory, for the tests of what reports them. */
#pragma once

#include "engine/verdict.h"

#include <criterion/criterion.h>

/* Adds a group of `count` tests, named NAME/1 and so on. Those of "sample" are samples. */
static inline Group *made_group(Problem *problem, const char *name, size_t count)
{
    Group *group = problem_add_group(problem, problem->root, name);
    for (size_t number = 1; number <= count; number++) {
        g_autofree char *test_name = g_strdup_printf("%s/%zu", name, number);
        Test *test = test_new(test_name);
        test->is_sample = g_str_equal(name, "sample");
        problem_add_test(problem, group, test);
    }
    return group;
}

static inline Outcome *made_outcome(Verdict *verdict, size_t test_index)
{
    return &g_array_index(verdict->outcomes, Outcome, test_index);
}

/*
 * `letters` has one for each test: a dot for AC, a space for a test that was not run, or else the
 * first of its verdict. The first failure is the verdict.
 */
static inline Verdict *made_verdict(const Problem *problem, const char *letters)
{
    static const char BY_CODE[] = ".WOTMRSCJ";
    Verdict *verdict = verdict_new(problem, "a.c");
    g_array_set_size(verdict->outcomes, problem->tests->len);
    for (size_t index = 0; letters[index]; index++) {
        if (letters[index] == ' ') {
            continue;
        }
        Outcome *outcome = made_outcome(verdict, index);
        outcome->code = (VerdictCode)(strchr(BY_CODE, letters[index]) - BY_CODE);
        TestVerdict listed = {
            .test = problem_test(problem, index), .outcome = outcome, .score = NAN};
        g_array_append_val(verdict->tests, listed);
        if (verdict->code == VERDICT_AC) {
            verdict->code = outcome->code;
        }
    }
    return verdict;
}
