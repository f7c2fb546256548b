#include "engine/unit_tests/suite_runner.h"

#include "engine/runner/run_end.h"
#include "engine/unit_tests/harness_run.h"
#include "engine/unit_tests/reported_outcome.h"

/* Earlier tests that took less than this part of the limit have not used up a test's time. */
#define NEGLIGIBLE_SHARE 0.1

/* How far one process got. */
typedef struct {
    HarnessRun harness;
    const Test *unfinished; /* it was started, and has no result */
    size_t finished_count;
    double finished_ms;
} SuiteProcess;

static void suite_process_clear(SuiteProcess *process)
{
    harness_run_clear(&process->harness);
    *process = (SuiteProcess){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SuiteProcess, suite_process_clear)

static bool shares_run(const Test *one, const Test *other)
{
    return one->unit.is_shown == other->unit.is_shown;
}

static bool is_in_file(const Test *test, const char *file)
{
    return !file || strcmp(test->unit.file, file) == 0;
}

static void report(const Run *run, const SuiteProcess *process, const Test *test, TestResult result)
{
    result.outcome.memory_kib = process->harness.end.report.memory_kib;
    run_report(run, test->name, &result);
}

/* `tests` has the run's by their ids. Only the test that was started last can be ended. */
static void follow_events(const Run *run, GHashTable *tests, SuiteProcess *process)
{
    const GPtrArray *events = process->harness.events;
    for (size_t index = 0; index < events->len; index++) {
        char *const *event = events->pdata[index];
        const Test *test = g_hash_table_lookup(tests, harness_run_field(event, 1));
        if (test && harness_run_is(event, "start")) {
            process->unfinished = test;
        } else if (test && test == process->unfinished && reported_outcome_ends_test(event)) {
            TestResult result = {.outcome = reported_outcome_read(run->setup, test, event),
                                 .was_skipped = harness_run_is(event, "skip")};
            process->unfinished = NULL;
            process->finished_count++;
            process->finished_ms += result.outcome.cpu_ms;
            report(run, process, test, result);
            g_hash_table_remove(tests, test->unit.id);
        }
    }
}

/* Runs the tests that are defined in `file`, or all with NULL, and reports those that finish. */
static bool run_process(const Run *run, const char *file, SuiteProcess *process, GError **error)
{
    const RunSetup *setup = run->setup;
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t index = 0; index < run->count; index++) {
        const Test *test = run->results[index].test;
        if (is_in_file(test, file)) {
            g_hash_table_insert(tests, test->unit.id, (Test *)test);
            g_ptr_array_add(ids, test->unit.id);
        }
    }
    bool is_shown = run->results[0].test->unit.is_shown;
    const UnitSuite *suite = &setup->problem->suite;
    HarnessRequest request = {
        .problem = setup->problem,
        .program = is_shown ? setup->program->shown_suite : setup->program->whole_suite,
        .test_files = is_shown ? suite->shown_files : suite->files,
        .ids = ids,
        .limits = run_box_limits(run),
        .judged_cpu_us = setup->limits.cpu_us,
    };
    if (!request.program) {
        return error_system(error, "the program was built without its unit tests");
    }
    Box *box = worker_boxes_submission_box(run->boxes, &setup->limits);
    if (!harness_run(&request, box, &process->harness, error)) {
        return false;
    }
    follow_events(run, tests, process);
    return true;
}

/* For a test during which, or before which, the process ended. */
static void blame(const Run *run, const SuiteProcess *process, const Test *test)
{
    const BoxResult *end = &process->harness.end;
    TestResult result = {0};
    Outcome *outcome = &result.outcome;
    run_end_record(run->setup, test, end, outcome);
    bool has_exited =
        outcome->code == VERDICT_AC ||
        (outcome->code == VERDICT_RTE && outcome->signal == 0 && !run->setup->limits.leak_check);
    if (has_exited) {
        run_end_set_code(outcome, VERDICT_RTE,
                         g_strdup("the program exited before the test was over"));
    }
    run_end_name_cause(run->setup, end, outcome);
    report(run, process, test, result);
}

static bool is_alone_to_blame(const Run *run, const SuiteProcess *process)
{
    if (process->finished_count == 0) {
        return true;
    }
    return process->harness.end.report.stop == STOP_CPU && run->time_factor > 1 &&
           process->finished_ms * 1000 < NEGLIGIBLE_SHARE * run->setup->limits.cpu_us;
}

/* The process got to none of the tests of `file`. */
static void fail_all(const Run *run, const SuiteProcess *process, const char *file)
{
    const HarnessRun *harness = &process->harness;
    for (size_t index = 0; index < run->count; index++) {
        const Test *test = run->results[index].test;
        if (!is_in_file(test, file)) {
            continue;
        }
        if (harness_run_find(harness, "end")) {
            char *const *broken = harness_run_find(harness, "broken");
            report(run, process, test,
                   (TestResult){.outcome = reported_outcome_of_absent(run->setup, test, broken)});
        } else {
            blame(run, process, test);
        }
    }
}

static bool has_other_file(const Run *run, const char *file)
{
    for (size_t index = 0; index < run->count; index++) {
        if (!is_in_file(run->results[index].test, file)) {
            return true;
        }
    }
    return false;
}

static bool got_nowhere(const SuiteProcess *process)
{
    return process->finished_count == 0 && !process->unfinished;
}

static bool run_suite(const Run *run, GError **error)
{
    g_auto(SuiteProcess) process = {0};
    if (!run_process(run, NULL, &process, error)) {
        return false;
    }
    /* What stops one file from being loaded need not stop the others. */
    const char *first_file = run->results[0].test->unit.file;
    if (got_nowhere(&process) && has_other_file(run, first_file)) {
        suite_process_clear(&process);
        if (!run_process(run, first_file, &process, error)) {
            return false;
        }
    }
    if (got_nowhere(&process)) {
        fail_all(run, &process, first_file);
    } else if (process.unfinished && is_alone_to_blame(run, &process)) {
        blame(run, &process, process.unfinished);
    }
    return true;
}

const Runner SUITE_RUNNER = {.shares_run = shares_run, .run = run_suite};
