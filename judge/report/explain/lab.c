#include "report/explain/lab.h"

#include "base/file.h"
#include "engine/runner/runner.h"
#include "problem/snapshot/snapshot.h"

enum { MAX_FILE_BYTES = 64 * 1024 * 1024 };

struct Alarm {
    WorkerBoxes *boxes;
    gint64 deadline_us;
    GAsyncQueue *dismissal;
    GThread *thread;
};

static void *ring(void *data)
{
    const Alarm *alarm = data;
    gint64 left_us = alarm->deadline_us - g_get_monotonic_time();
    if (!g_async_queue_timeout_pop(alarm->dismissal, MAX(left_us, 0))) {
        worker_boxes_set_cancelled(alarm->boxes, true);
    }
    return NULL;
}

Alarm *alarm_new(WorkerBoxes *boxes, gint64 deadline_us)
{
    Alarm *alarm = g_new(Alarm, 1);
    *alarm = (Alarm){boxes, deadline_us, g_async_queue_new(), NULL};
    alarm->thread = g_thread_new("alarm", ring, alarm);
    return alarm;
}

void alarm_free(Alarm *alarm)
{
    g_async_queue_push(alarm->dismissal, alarm);
    g_thread_join(alarm->thread);
    worker_boxes_set_cancelled(alarm->boxes, false);
    g_async_queue_unref(alarm->dismissal);
    g_free(alarm);
}

void probe_free(Probe *probe)
{
    g_bytes_unref(probe->input);
    g_bytes_unref(probe->expected);
    g_bytes_unref(probe->actual);
    outcome_clear(&probe->outcome);
    g_free(probe);
}

bool probe_replace(Probe **best, Probe **better)
{
    if (!*better) {
        return false;
    }
    g_clear_pointer(best, probe_free);
    *best = g_steal_pointer(better);
    return true;
}

double lab_left_ms(const Lab *lab)
{
    return fmax((lab->until_us - g_get_monotonic_time()) / 1000.0, 0);
}

Lab lab_part(const Lab *lab, double share)
{
    Lab part = *lab;
    part.until_us -= (gint64)(lab_left_ms(lab) * 1000 * (1 - share));
    return part;
}

Lab lab_hurried(const Lab *lab, double cpu_ms)
{
    Lab hurried = *lab;
    hurried.limits.cpu_us = (guint64)(cpu_ms * 1000);
    hurried.limits.wall_us = 2 * hurried.limits.cpu_us;
    return hurried;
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

GBytes *lab_read_input(const Test *test)
{
    return blob_read(test->input, MAX_FILE_BYTES);
}

static RunSetup setup_of(const Lab *lab)
{
    return (RunSetup){
        .problem = lab->reference->problem,
        .program = lab->program,
        .limits = lab->limits,
    };
}

/* Returns whether the outcome says something about the program. `output` may be NULL. */
static bool run_test(const Lab *lab, RunSetup setup, const Test *test, Outcome *outcome,
                     GBytes **output)
{
    setup.keeps_output = output != NULL;
    g_auto(TestResult) result = {.test = test};
    Run run = {&setup, lab->boxes, .time_factor = 1, .results = &result, .count = 1};
    MemoryQuota *quota = &lab->reference->engine->memory_quota;
    memory_quota_reserve(quota, lab->limits.memory_kib);
    runner_run(&run);
    memory_quota_release(quota, lab->limits.memory_kib);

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
static Probe *make_probe(const Lab *lab, const Test *test, GBytes *input, GBytes *expected)
{
    g_autoptr(Probe) probe = g_new0(Probe, 1);
    probe->input = g_bytes_ref(input);
    probe->expected = g_bytes_ref(expected);
    if (!run_test(lab, setup_of(lab), test, &probe->outcome, &probe->actual)) {
        return NULL;
    }
    return g_steal_pointer(&probe);
}

Probe *lab_try_test(const Lab *lab, const Test *test)
{
    g_autoptr(GBytes) input = lab_left_ms(lab) > 0 ? lab_read_input(test) : NULL;
    g_autoptr(GBytes) expected = input ? read_expected(test) : NULL;
    Probe *probe = expected ? make_probe(lab, test, input, expected) : NULL;
    if (probe) {
        probe->test = test;
    }
    return probe;
}

static int seal_input(const Lab *lab, GBytes *input)
{
    return lab_left_ms(lab) > 0 ? file_sealed(input, NULL) : -1;
}

Probe *lab_try_input(const Lab *lab, GBytes *input)
{
    const TestGenerator *kitchen = lab->reference->kitchen;
    Recipe recipe = lab->reference->recipe;
    Test test = *lab->model;
    test.recipe = &recipe;
    bool can_judge = kitchen && test.expected_files->len == 0 && !output_rule_is_set(&test.rule);
    auto_fd input_fd = can_judge ? seal_input(lab, input) : -1;
    if (input_fd < 0) {
        return NULL;
    }
    auto_fd answer_fd =
        test_generator_make_answer(kitchen, lab->boxes, &test, NULL, input_fd, NULL);
    g_autoptr(GBytes) expected = read_whole(answer_fd);
    if (!expected) {
        return NULL;
    }
    g_autoptr(Blob) input_blob = snapshot_clean_bytes(lab->reference->problem, input);
    g_autoptr(Blob) answer_blob = snapshot_clean_bytes(lab->reference->problem, expected);
    test.input = input_blob;
    test.answer = answer_blob;
    return input_blob && answer_blob ? make_probe(lab, &test, input, expected) : NULL;
}

Probe *lab_repeat(const Lab *lab, const Probe *probe)
{
    return probe->test ? lab_try_test(lab, probe->test) : lab_try_input(lab, probe->input);
}

bool lab_has_secret_extras(const Lab *lab)
{
    return !lab->model->is_sample && test_has_arguments_or_files(lab->model);
}

bool lab_run(const Lab *lab, GBytes *input, Outcome *outcome)
{
    g_autoptr(Blob) input_blob = snapshot_clean_bytes(lab->reference->problem, input);
    Test test = *lab->model;
    test.input = input_blob;
    RunSetup setup = setup_of(lab);
    setup.skips_check = true;
    return input_blob && lab_left_ms(lab) > 0 && run_test(lab, setup, &test, outcome, NULL);
}

bool lab_is_valid(const Lab *lab, GBytes *input)
{
    const Problem *problem = lab->reference->problem;
    const TestGenerator *kitchen = lab->reference->kitchen;
    const Test *last = problem_test(problem, problem->tests->len - 1);
    auto_fd fd = kitchen ? file_sealed(input, NULL) : -1;
    return fd >= 0 && (test_generator_validate(kitchen, lab->boxes, lab->model, fd, NULL) ||
                       (last->input_validator_flags != lab->model->input_validator_flags &&
                        test_generator_validate(kitchen, lab->boxes, last, fd, NULL)));
}

GBytes *lab_generate(const Lab *lab, const Recipe *recipe, GStrv arguments)
{
    Recipe own = *recipe;
    own.arguments = arguments;
    Test test = *lab->model;
    test.recipe = &own;
    auto_fd fd = lab_left_ms(lab) > 0
                     ? test_generator_make_input(lab->reference->kitchen, lab->boxes, &test, NULL)
                     : -1;
    return read_whole(fd);
}

guint64 lab_input_bytes(const Test *test)
{
    return blob_size(test->input);
}

static int compare_sizes(const void *a, const void *b)
{
    guint64 first = lab_input_bytes(*(Test *const *)a);
    guint64 second = lab_input_bytes(*(Test *const *)b);
    return (first > second) - (first < second);
}

GPtrArray *lab_tests_by_size(const Lab *lab)
{
    const Problem *problem = lab->reference->problem;
    GPtrArray *tests = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->original == test) {
            g_ptr_array_add(tests, test);
        }
    }
    g_ptr_array_sort(tests, compare_sizes);
    return tests;
}
