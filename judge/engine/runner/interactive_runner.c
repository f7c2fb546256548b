#include "engine/runner/interactive_runner.h"

#include "base/file.h"
#include "engine/runner/interaction.h"
#include "engine/runner/run_end.h"

/* A testlib interactor that accepts leaves a file, which the checker then judges. */
static bool check_interactors_output(SingleTest *single, const BoxResult *end, GError **error)
{
    CheckResult *check_result = &single->check_result;
    if (!check_result->accepted || !check_result->output ||
        single->setup->problem->checkers->len == 0) {
        return true;
    }
    auto_fd output = file_sealed(check_result->output, error);
    if (output < 0) {
        return false;
    }
    OutputCheck check = single_test_output_check(single, end);
    return output_check_file(&check, output, check_result, error);
}

bool interactive_runner_judge(SingleTest *single, GError **error)
{
    const RunSetup *setup = single->setup;
    Outcome *outcome = &single->result.outcome;
    Interaction interaction = {setup->program, single->box_run, single->call,
                               setup->kept_interaction_bytes, &single->result.output};
    interaction.call.tool = setup->problem->interactor;
    g_auto(BoxResult) end = {0};
    bool rejected_first = false;
    if (!interaction_run(&interaction, single->boxes, &end, &single->check_result, &rejected_first,
                         error)) {
        return false;
    }
    /* It was stopped only because it had been rejected, so it may still have been too slow. */
    if (end.report.stop == STOP_CANCELLED) {
        end.report.stop = STOP_NONE;
    }
    single_test_record_end(single, &end);
    if (rejected_first) {
        outcome->signal = 0;
    }

    /* A rejection that the program's own failure did not cause outranks that failure. */
    bool was_in_time = end.report.cpu_us <= setup->limits.cpu_us;
    if (outcome->code != VERDICT_AC && !(rejected_first && was_in_time)) {
        run_end_name_cause(setup, &end, outcome);
        return true;
    }
    if (!check_interactors_output(single, &end, error)) {
        return false;
    }
    output_check_set_outcome(&single->check_result, outcome);
    if (!rejected_first) {
        run_end_name_cause(setup, &end, outcome);
    }
    return true;
}

static bool run_interactive(const Run *run, GError **error)
{
    return single_test_run(run, interactive_runner_judge, error);
}

const Runner INTERACTIVE_RUNNER = {.run = run_interactive};
