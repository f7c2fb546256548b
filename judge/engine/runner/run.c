#include "engine/runner/run.h"

void test_result_clear(TestResult *result)
{
    outcome_clear(&result->outcome);
    g_bytes_unref(result->output);
    g_free(result->errors);
    *result = (TestResult){.test = result->test};
}

Limits run_box_limits(const Run *run)
{
    Limits limits = run->setup->limits;
    limits.cpu_us *= run->time_factor;
    limits.wall_us = MAX(limits.wall_us, limits.cpu_us + G_USEC_PER_SEC);
    return limits;
}

void run_report(const Run *run, const char *name, TestResult *result)
{
    for (size_t index = 0; index < run->count; index++) {
        TestResult *wanted = &run->results[index];
        const Test *test = wanted->test;
        if (!wanted->is_reported && strcmp(test->name, name) == 0) {
            *wanted = *result;
            wanted->test = test;
            wanted->is_reported = true;
            *result = (TestResult){.test = result->test};
            return;
        }
    }
    test_result_clear(result);
}

GArray *run_results_new(const GPtrArray *tests)
{
    GArray *results = g_array_sized_new(FALSE, FALSE, sizeof(TestResult), tests->len);
    g_array_set_clear_func(results, (GDestroyNotify)test_result_clear);
    for (size_t index = 0; index < tests->len; index++) {
        TestResult result = {.test = tests->pdata[index]};
        g_array_append_val(results, result);
    }
    return results;
}
