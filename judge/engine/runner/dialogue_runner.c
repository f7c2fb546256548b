#include "engine/runner/dialogue_runner.h"

#include "engine/runner/batch_runner.h"
#include "engine/runner/expected_files.h"
#include "engine/runner/run_end.h"
#include "engine/runner/terminal_rerun.h"

/* Replaces the result by that for the dialogue. `end` is that of the run which counts. */
static bool judge_transcript(SingleTest *single, const TerminalRerun *rerun, const BoxResult *end,
                             GError **error)
{
    TestResult *result = &single->result;
    const GString *printed = rerun->transcript->printed;
    single_test_record_end(single, end);
    g_autoptr(GBytes) judged = NULL;
    if (single_test_needs_check(single)) {
        OutputCheck check = single_test_output_check(single, end);
        if (!output_check_dialogue(&check, rerun->transcript, &judged, &single->check_result,
                                   error)) {
            return false;
        }
        output_check_set_outcome(&single->check_result, &result->outcome);
    } else {
        judged = g_bytes_new(printed->str, printed->len);
    }
    bool had_prompts = g_bytes_get_size(judged) < printed->len;
    if (rerun->replaces_first || had_prompts) {
        result->outcome.dialogue = transcript_show(rerun->transcript);
    }
    if (single->setup->keeps_output) {
        g_bytes_unref(result->output);
        result->output = g_steal_pointer(&judged);
    }
    return true;
}

static bool rerun_with_typed_input(SingleTest *single, BatchRun *batch, GError **error)
{
    OutputCheck check = single_test_output_check(single, &batch->end);
    FirstRun first = {
        .test = single->test,
        .program = single->setup->program,
        .box = batch->box,
        .run = batch->box_run,
        .result = &batch->end,
        .answer_fd = output_check_is_strict(&check) ? single->call.answer_fd : -1,
    };
    g_auto(TerminalRerun) rerun = {0};
    if (!terminal_rerun_if_useful(&first, &rerun, error)) {
        return false;
    }
    if (!rerun.transcript) {
        return true;
    }
    return judge_transcript(single, &rerun, &batch->end, error);
}

static bool judge_dialogue(SingleTest *single, GError **error)
{
    const RunSetup *setup = single->setup;
    const Test *test = single->test;
    Outcome *outcome = &single->result.outcome;
    g_auto(BatchRun) batch = BATCH_RUN_INIT;
    if (!batch_runner_run_and_check(single, &batch, error)) {
        return false;
    }
    /* Prompts may be all that was wrong. */
    bool passed_as_batch = outcome->code == VERDICT_AC;
    if (!passed_as_batch && !rerun_with_typed_input(single, &batch, error)) {
        return false;
    }
    if (!expected_files_check(setup, test, batch.box, outcome, error)) {
        return false;
    }
    /* What a rule found in the output may have been in a prompt. */
    bool searches_output = test->rule.contains || test->rule.regex;
    if (passed_as_batch && searches_output && outcome->code == VERDICT_AC &&
        !rerun_with_typed_input(single, &batch, error)) {
        return false;
    }
    run_end_name_cause(setup, &batch.end, outcome);
    return true;
}

static bool run_dialogue(const Run *run, GError **error)
{
    return single_test_run(run, judge_dialogue, error);
}

const Runner DIALOGUE_RUNNER = {.run = run_dialogue};
