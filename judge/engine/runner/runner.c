#include "engine/runner/runner.h"

#include "engine/runner/batch_runner.h"
#include "engine/runner/dialogue_runner.h"
#include "engine/runner/interactive_runner.h"
#include "engine/runner/multi_pass_runner.h"
#include "engine/snippets/snippet_runner.h"
#include "engine/unit_tests/suite_runner.h"

static bool is_unit_test(const Problem *problem G_GNUC_UNUSED, const Test *test)
{
    return test->unit.id != NULL;
}

static bool is_snippet(const Problem *problem G_GNUC_UNUSED, const Test *test)
{
    return test->snippet.code != NULL;
}

static bool is_multi_pass(const Problem *problem, const Test *test G_GNUC_UNUSED)
{
    return problem->limits.passes > 1;
}

static bool is_interactive(const Problem *problem, const Test *test G_GNUC_UNUSED)
{
    return problem->interactor != NULL;
}

static bool may_prompt(const Problem *problem G_GNUC_UNUSED, const Test *test)
{
    return test->compare.ignores_prompts;
}

/* The first that suits a test is taken. The last suits any. */
static const struct {
    bool (*suits)(const Problem *problem, const Test *test);
    const Runner *runner;
} RUNNERS[] = {
    {is_unit_test, &SUITE_RUNNER},       {is_snippet, &SNIPPET_RUNNER},
    {is_multi_pass, &MULTI_PASS_RUNNER}, {is_interactive, &INTERACTIVE_RUNNER},
    {may_prompt, &DIALOGUE_RUNNER},      {NULL, &BATCH_RUNNER},
};

static const Runner *choose_runner(const RunSetup *setup, const Test *test)
{
    if (setup->runner) {
        return setup->runner;
    }
    size_t row = 0;
    while (RUNNERS[row].suits && !RUNNERS[row].suits(setup->problem, test)) {
        row++;
    }
    return RUNNERS[row].runner;
}

bool runner_judges_many(const RunSetup *setup, const Test *test)
{
    return choose_runner(setup, test)->shares_run != NULL;
}

bool runner_shares_run(const RunSetup *setup, const Test *test, const Test *other)
{
    const Runner *runner = choose_runner(setup, test);
    if (!runner->shares_run || choose_runner(setup, other) != runner) {
        return false;
    }
    return runner->shares_run(test, other);
}

/* Otherwise the caller would start the same run again, for ever. */
static bool check_progress(const Run *run, GError **error)
{
    for (size_t index = 0; index < run->count; index++) {
        if (run->results[index].is_reported) {
            return true;
        }
    }
    return error_system(error, "the run gave no result for any of its tests");
}

static void report_judge_error(const Run *run, const GError *error)
{
    for (size_t index = 0; index < run->count; index++) {
        TestResult *result = &run->results[index];
        test_result_clear(result);
        result->is_reported = true;
        result->outcome = (Outcome){
            .code = VERDICT_JE,
            .exit_code = -1,
            .judge_message = problem_show(run->setup->problem, error->message),
        };
    }
}

void runner_run(const Run *run)
{
    const Runner *runner = choose_runner(run->setup, run->results[0].test);
    g_autoptr(GError) error = NULL;
    if (!runner->run(run, &error) || !check_progress(run, &error)) {
        report_judge_error(run, error);
        return;
    }
    /* A large library may try forbidden calls that the program's author knows nothing of. */
    if (run->setup->program->has_large_library) {
        return;
    }
    for (size_t index = 0; index < run->count; index++) {
        outcome_apply_refusal(&run->results[index].outcome);
    }
}
