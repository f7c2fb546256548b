#include "engine/snippets/snippet_runner.h"

#include "engine/runner/batch_runner.h"
#include "engine/runner/dialogue_runner.h"
#include "engine/snippets/snippet_run.h"

static void report_rejection(const Run *run, const Test *test, const char *rejection)
{
    g_auto(TestResult) result = {.outcome = {
                                     .code = VERDICT_WA,
                                     .exit_code = -1,
                                     .detail = snippet_run_describe_rejection(
                                         test, run->setup->program->language, rejection),
                                     .judge_message = g_strdup(rejection),
                                 }};
    run_report(run, test->name, &result);
}

static bool run_snippet(const Run *run, GError **error)
{
    const Test *test = run->results[0].test;
    const CompiledSnippet *compiled = snippet_run_find(run->setup->program, test);
    if (!compiled) {
        return error_system(error, "%s: its code is not in the program's language", test->name);
    }
    if (!compiled->program) {
        report_rejection(run, test, compiled->rejection);
        return true;
    }
    RunSetup setup = *run->setup;
    setup.program = compiled->program;
    Run own = *run;
    own.setup = &setup;
    const Runner *runner = test->compare.ignores_prompts ? &DIALOGUE_RUNNER : &BATCH_RUNNER;
    return runner->run(&own, error);
}

const Runner SNIPPET_RUNNER = {.run = run_snippet};
