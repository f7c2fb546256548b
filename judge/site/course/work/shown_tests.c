#include "site/course/work/shown_tests.h"

#include <math.h>

Verdict shown_tests_select(const Verdict *whole)
{
    Verdict selected = *whole;
    selected.code = whole->code == VERDICT_CE ? VERDICT_CE : VERDICT_AC;
    selected.score = NAN;
    selected.tests = g_array_new(FALSE, FALSE, sizeof(TestVerdict));
    selected.groups = g_array_new(FALSE, FALSE, sizeof(GroupVerdict));
    selected.not_run = g_ptr_array_new();
    for (size_t index = 0; index < whole->tests->len; index++) {
        TestVerdict listed = g_array_index(whole->tests, TestVerdict, index);
        if (!test_shows_data(whole->problem, listed.test)) {
            continue;
        }
        g_array_append_val(selected.tests, listed);
        if (selected.code == VERDICT_AC) {
            selected.code = listed.outcome->code;
        }
    }
    for (size_t index = 0; index < whole->not_run->len; index++) {
        if (test_shows_data(whole->problem, whole->not_run->pdata[index])) {
            g_ptr_array_add(selected.not_run, whole->not_run->pdata[index]);
        }
    }
    return selected;
}

void shown_tests_clear(Verdict *selected)
{
    g_array_unref(selected->tests);
    g_array_unref(selected->groups);
    g_ptr_array_unref(selected->not_run);
}

bool shown_tests_have_failure(const Verdict *whole)
{
    Verdict selected = shown_tests_select(whole);
    shown_tests_clear(&selected);
    return verdict_code_is_failed_test(selected.code);
}

size_t shown_tests_count(const Problem *problem)
{
    size_t count = 0;
    for (size_t index = 0; index < problem->tests->len; index++) {
        count += test_shows_data(problem, problem_test(problem, index));
    }
    return count;
}
