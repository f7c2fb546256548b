#include "report/explain/stress_tester.h"

#include "base/file.h"
#include "engine/generate/recipe_run.h"
#include "engine/runner/runner.h"
#include "problem/snapshot/snapshot.h"

enum { MAX_FILE_BYTES = 64 * 1024 * 1024 };

double stress_tester_left_ms(const StressTester *tester)
{
    return fmax((tester->until_us - g_get_monotonic_time()) / 1000.0, 0);
}

StressTester stress_tester_with_time_share(const StressTester *tester, double share)
{
    StressTester part = *tester;
    part.until_us -= (gint64)(stress_tester_left_ms(tester) * 1000 * (1 - share));
    return part;
}

StressTester stress_tester_with_cpu_limit(const StressTester *tester, double cpu_ms)
{
    StressTester limited = *tester;
    limited.limits.cpu_us = (guint64)(cpu_ms * 1000);
    limited.limits.wall_us = 2 * limited.limits.cpu_us;
    return limited;
}

/* NULL if `fd` is -1, or the file is too large. */
static GBytes *read_whole(int fd)
{
    return fd < 0 ? NULL : file_read_fd(fd, "", MAX_FILE_BYTES, NULL);
}

static GBytes *read_expected(const Test *test)
{
    if (!output_rule_is_set(&test->rule)) {
        return blob_read(test->answer, MAX_FILE_BYTES);
    }
    char *words = output_rule_describe(&test->rule);
    return g_bytes_new_take(words, strlen(words));
}

GBytes *stress_tester_read_input(const Test *test)
{
    return blob_read(test->input, MAX_FILE_BYTES);
}

static RunSetup setup_of(const StressTester *tester)
{
    return (RunSetup){
        .problem = tester->reference->problem,
        .program = tester->program,
        .limits = tester->limits,
        .environment = tester->environment,
    };
}

/* Returns whether the outcome says something about the program. `output` may be NULL. */
static bool run_test(const StressTester *tester, RunSetup setup, const Test *test, Outcome *outcome,
                     GBytes **output)
{
    setup.keeps_output = output != NULL;
    g_auto(TestResult) result = {.test = test};
    Run single = {&setup, tester->boxes, .time_factor = 1, .results = &result, .count = 1};
    MemoryQuota *quota = &tester->reference->engine->memory_quota;
    memory_quota_reserve(quota, tester->limits.memory_kib);
    runner_run(&single);
    memory_quota_release(quota, tester->limits.memory_kib);

    outcome_clear(outcome);
    *outcome = result.outcome;
    result.outcome = (Outcome){0};
    if (output) {
        *output = g_steal_pointer(&result.output);
    }
    return outcome->code != VERDICT_JE && outcome->code != VERDICT_NOT_RUN &&
           outcome->stop != STOP_CANCELLED;
}

/* `test` has the files `input` and `expected`. */
static RecordedRun *record_run(const StressTester *tester, const Test *test, GBytes *input,
                               GBytes *expected)
{
    g_autoptr(RecordedRun) run = g_new0(RecordedRun, 1);
    run->input = g_bytes_ref(input);
    run->expected = g_bytes_ref(expected);
    if (!run_test(tester, setup_of(tester), test, &run->outcome, &run->actual)) {
        return NULL;
    }
    return g_steal_pointer(&run);
}

RecordedRun *stress_tester_try_test(const StressTester *tester, const Test *test)
{
    if (stress_tester_left_ms(tester) == 0) {
        return NULL;
    }
    g_autoptr(GBytes) input = stress_tester_read_input(test);
    g_autoptr(GBytes) expected = read_expected(test);
    if (!input || !expected) {
        return NULL;
    }
    RecordedRun *run = record_run(tester, test, input, expected);
    if (run) {
        run->test = test;
    }
    return run;
}

RecordedRun *stress_tester_try_input(const StressTester *tester, GBytes *input)
{
    if (stress_tester_left_ms(tester) == 0) {
        return NULL;
    }
    const TestGenerator *generator = tester->reference->generator;
    Recipe recipe = tester->reference->recipe;
    Test test = *tester->model;
    test.recipe = &recipe;
    /* The solver gives only an output, and neither expected files nor a rule. */
    if (!generator || test.expected_files->len > 0 || output_rule_is_set(&test.rule)) {
        return NULL;
    }
    auto_fd input_fd = file_sealed(input, NULL);
    if (input_fd < 0) {
        return NULL;
    }
    auto_fd answer_fd =
        recipe_run_make_answer(generator, tester->boxes, &test, NULL, input_fd, NULL);
    g_autoptr(GBytes) expected = read_whole(answer_fd);
    if (!expected) {
        return NULL;
    }
    g_autoptr(Blob) input_blob = snapshot_clean_bytes(tester->reference->problem, input);
    g_autoptr(Blob) answer_blob = snapshot_clean_bytes(tester->reference->problem, expected);
    if (!input_blob || !answer_blob) {
        return NULL;
    }
    test.input = input_blob;
    test.answer = answer_blob;
    return record_run(tester, &test, input, expected);
}

RecordedRun *stress_tester_repeat(const StressTester *tester, const RecordedRun *run)
{
    return run->test ? stress_tester_try_test(tester, run->test)
                     : stress_tester_try_input(tester, run->input);
}

bool stress_tester_uses_secrets(const StressTester *tester)
{
    return !tester->model->is_sample && test_has_arguments_or_files(tester->model);
}

bool stress_tester_run(const StressTester *tester, GBytes *input, Outcome *outcome)
{
    g_autoptr(Blob) input_blob = snapshot_clean_bytes(tester->reference->problem, input);
    if (!input_blob || stress_tester_left_ms(tester) == 0) {
        return false;
    }
    Test test = *tester->model;
    test.input = input_blob;
    RunSetup setup = setup_of(tester);
    setup.skips_check = true;
    return run_test(tester, setup, &test, outcome, NULL);
}

bool stress_tester_is_valid(const StressTester *tester, GBytes *input)
{
    const Problem *problem = tester->reference->problem;
    const TestGenerator *generator = tester->reference->generator;
    if (!generator) {
        return false;
    }
    auto_fd fd = file_sealed(input, NULL);
    if (fd < 0) {
        return false;
    }
    if (test_generator_validate(generator, tester->boxes, tester->model, fd, NULL)) {
        return true;
    }
    const Test *last = problem_test(problem, problem->tests->len - 1);
    if (last->input_validator_flags == tester->model->input_validator_flags) {
        return false;
    }
    return test_generator_validate(generator, tester->boxes, last, fd, NULL);
}

GBytes *stress_tester_generate(const StressTester *tester, const Recipe *recipe, GStrv arguments)
{
    if (stress_tester_left_ms(tester) == 0) {
        return NULL;
    }
    Recipe own = *recipe;
    own.arguments = arguments;
    Test test = *tester->model;
    test.recipe = &own;
    auto_fd fd = recipe_run_make_input(tester->reference->generator, tester->boxes, &test, NULL);
    return read_whole(fd);
}

guint64 stress_tester_input_bytes(const Test *test)
{
    return blob_size(test->input);
}

static int compare_sizes(const void *a, const void *b)
{
    guint64 first = stress_tester_input_bytes(*(Test *const *)a);
    guint64 second = stress_tester_input_bytes(*(Test *const *)b);
    return (first > second) - (first < second);
}

GPtrArray *stress_tester_tests_by_size(const StressTester *tester)
{
    const Problem *problem = tester->reference->problem;
    GPtrArray *tests = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->original == test && !test->unit.id) {
            g_ptr_array_add(tests, test);
        }
    }
    g_ptr_array_sort(tests, compare_sizes);
    return tests;
}
