#include "engine/runner/single_test.h"

#include "base/file.h"
#include "engine/runner/run_end.h"
#include "engine/runner/test_input.h"
#include "engine/snippets/snippet_run.h"
#include "language/compile/sanitizers.h"

static void single_test_clear(SingleTest *single)
{
    check_result_clear(&single->check_result);
    test_result_clear(&single->result);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SingleTest, single_test_clear)

bool single_test_run(const Run *run, SingleTestJudge *judge, GError **error)
{
    const RunSetup *setup = run->setup;
    const Test *test = run->results[0].test;
    auto_fd input = blob_open_sealed(test->input, error);
    if (input < 0) {
        return false;
    }
    auto_fd answer = blob_open(test->answer, error);
    g_auto(RunFiles) files = {0};
    if (answer < 0 || !test_input_gather_files(setup->program, test, &files, error)) {
        return false;
    }
    g_autofree char *snippet_key = snippet_run_start(setup->problem, setup->program, test, &files);
    bool checks_leaks = setup->limits.leak_check && test->checks_leaks;
    bool has_arguments = test->arguments && test->arguments[0];
    g_auto(SingleTest) single = {
        .setup = setup,
        .boxes = run->boxes,
        .test = test,
        .snippet_key = snippet_key,
        .call = output_validator_call_for(setup->problem, test, input, answer),
        .box_run = {.arguments = test->arguments,
                    .environment = checks_leaks ? SANITIZE_LEAKS : setup->environment,
                    RUN_FILES(files),
                    BOX_RUN_NO_STREAMS,
                    .limits = run_box_limits(run),
                    .expected_runs = has_arguments ? 1 : setup->problem->tests->len,
                    .judged_cpu_us = setup->limits.cpu_us},
    };
    if (!judge(&single, error)) {
        return false;
    }
    run_report(run, test->name, &single.result);
    return true;
}

static void record_end(SingleTest *single, const BoxResult *end)
{
    TestResult *result = &single->result;
    outcome_clear(&result->outcome);
    run_end_record(single->setup, single->test, end, &result->outcome);
    if (single->setup->keeps_output) {
        g_free(result->errors);
        result->errors = program_rename_in(single->setup->program->source, end->log);
    }
}

void single_test_record_end(SingleTest *single, const BoxResult *end)
{
    const char *key = single->snippet_key;
    if (!key) {
        record_end(single, end);
        return;
    }
    g_auto(BoxResult) cleaned = {end->report, .log = snippet_run_clean_log(key, end->log)};
    record_end(single, &cleaned);
    snippet_run_amend(single->test, single->setup->program->language, key, end->log,
                      &single->result.outcome);
}

bool single_test_needs_check(const SingleTest *single)
{
    return single->result.outcome.code == VERDICT_AC && !single->setup->skips_check;
}

OutputCheck single_test_output_check(const SingleTest *single, const BoxResult *end)
{
    return (OutputCheck){single->test, single->boxes, single->call, end->log};
}
