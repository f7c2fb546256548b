#include "engine/runner/multi_pass_runner.h"

#include "base/file.h"
#include "engine/runner/batch_runner.h"
#include "engine/runner/interactive_runner.h"

/* The outcome is the last pass's, with the most that any pass used. */
static bool judge_pass(SingleTest *single, GError **error)
{
    SingleTestJudge *judge =
        single->setup->problem->interactor ? interactive_runner_judge : batch_runner_judge;
    Outcome *outcome = &single->result.outcome;
    const Outcome before = *outcome;
    check_result_clear(&single->check_result);
    if (!judge(single, error)) {
        return false;
    }
    outcome->cpu_ms = fmax(outcome->cpu_ms, before.cpu_ms);
    outcome->wall_ms = fmax(outcome->wall_ms, before.wall_ms);
    outcome->memory_kib = MAX(outcome->memory_kib, before.memory_kib);
    return true;
}

static bool judge_passes(SingleTest *single, GError **error)
{
    unsigned passes = single->setup->problem->limits.passes;
    CheckResult *check_result = &single->check_result;
    g_autoptr(Bundle) feedback = NULL;
    auto_fd next_input = -1;
    single->box_run.redirects_at_once = true;
    for (unsigned number = 1; number <= passes; number++) {
        if (!judge_pass(single, error)) {
            return false;
        }
        if (single->result.outcome.code != VERDICT_AC || !check_result->next_input) {
            return true;
        }
        file_close(&next_input);
        next_input = file_sealed(check_result->next_input, error);
        if (next_input < 0) {
            return false;
        }
        g_clear_pointer(&feedback, g_ptr_array_unref);
        feedback = g_steal_pointer(&check_result->feedback);
        single->call.input_fd = next_input;
        single->call.feedback = feedback;
    }
    return error_system(error, "the validator asked for more than the limit of %u passes", passes);
}

static bool run_multi_pass(const Run *run, GError **error)
{
    return single_test_run(run, judge_passes, error);
}

const Runner MULTI_PASS_RUNNER = {.run = run_multi_pass};
