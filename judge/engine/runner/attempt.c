#include "engine/runner/attempt.h"

#include "base/file.h"
#include "box/work_area.h"
#include "engine/runner/conduct.h"
#include "engine/runner/dialogue.h"
#include "engine/runner/interaction.h"
#include "engine/runner/output_check.h"
#include "language/compile/sanitize.h"

/* One pass. `call` has no tool yet. */
typedef struct {
    const Attempt *attempt;
    WorkerBoxes *boxes;
    ValidatorCall call;
    BoxRun run; /* the submission's, without its streams */
} Pass;

int attempt_open_input(const Problem *problem, const char *path, GError **error)
{
    auto_fd fd = problem_open_test_file(problem, path, error);
    /* A file that needed cleaning has been copied already. */
    return fd < 0 || file_is_sealed(fd) ? g_steal_fd(&fd) : file_sealed_copy(fd, error);
}

static void apply_ruling(Outcome *outcome, const Ruling *ruling)
{
    outcome_clear(outcome);
    outcome->code = ruling->accepted ? VERDICT_AC : VERDICT_WA;
    outcome->award = ruling->award;
    outcome->judge_message = g_strdup(ruling->judge_message);
    outcome->detail =
        ruling->team_message && *ruling->team_message ? g_strdup(ruling->team_message) : NULL;
}

static void record(const Attempt *attempt, const BoxResult *result, Outcome *outcome)
{
    conduct_record(attempt, result, outcome);
    if (attempt->errors) {
        g_free(*attempt->errors);
        *attempt->errors = program_rename_in(attempt->program->source, result->log);
    }
}

static OutputCheck check_of(const Pass *pass, const BoxResult *result)
{
    return (OutputCheck){pass->attempt->test, pass->boxes, pass->call, result->log};
}

/* Takes `output`. */
static void give_output(const Attempt *attempt, GBytes *output)
{
    if (attempt->output) {
        g_bytes_unref(*attempt->output);
        *attempt->output = output;
    } else {
        g_bytes_unref(output);
    }
}

/* What a test looks for in the output may be in a prompt, so there a pass is in doubt too. */
static bool needs_dialogue(const Attempt *attempt, bool is_accepted)
{
    const Test *test = attempt->test;
    if (!test->compare.ignores_prompts || attempt->problem->limits.passes > 1) {
        return false;
    }
    return !is_accepted || test->rule.contains || test->rule.regex;
}

static bool judge_dialogue(const Pass *pass, const FirstRun *first, Outcome *outcome,
                           Ruling *ruling, GError **error)
{
    const Attempt *attempt = pass->attempt;
    g_auto(Dialogue) dialogue = {0};
    if (!dialogue_run_if_useful(first, &dialogue, error)) {
        return false;
    }
    if (!dialogue.transcript) {
        return true;
    }
    outcome_clear(outcome);
    record(attempt, first->result, outcome);
    const GString *printed = dialogue.transcript->printed;
    g_autoptr(GBytes) judged = NULL;
    if (outcome->code == VERDICT_AC && !attempt->unchecked) {
        OutputCheck check = check_of(pass, first->result);
        if (!output_check_dialogue(&check, dialogue.transcript, &judged, ruling, error)) {
            return false;
        }
        apply_ruling(outcome, ruling);
    } else {
        judged = g_bytes_new(printed->str, printed->len);
    }
    if (dialogue.replaces_first || g_bytes_get_size(judged) < printed->len) {
        outcome->dialogue = transcript_show(dialogue.transcript);
    }
    give_output(attempt, g_steal_pointer(&judged));
    return true;
}

static bool check_files(const Attempt *attempt, const Box *box, Outcome *outcome, GError **error)
{
    return attempt->unchecked || conduct_check_files(attempt, box, outcome, error);
}

static bool run_batch(const Pass *pass, Outcome *outcome, Ruling *ruling, GError **error)
{
    const Attempt *attempt = pass->attempt;
    const Problem *problem = attempt->problem;
    auto_fd output = file_in_memory(error);
    const BoxFile files[] = {{problem->input_file, pass->call.input_fd}, {NULL, -1}};
    BoxRun run = pass->run;
    run.input_fd = pass->call.input_fd;
    run.output_fd = output;
    run.more_files = files;
    run.redirects_at_once = problem->limits.passes > 1;
    run.keep_work = problem->output_file || attempt->test->expected_files->len > 0;
    g_auto(BoxResult) result = {0};
    Box *box = worker_boxes_submission_box(pass->boxes, &attempt->limits);
    if (output < 0 || !program_run(attempt->program, box, run, &result, error)) {
        return false;
    }
    auto_fd written = problem->output_file ? work_area_open(box, problem->output_file) : -1;
    struct stat status;
    if (written >= 0 && fstat(written, &status) == 0 && result.report.stop == STOP_NONE &&
        (guint64)status.st_size > attempt->limits.output_bytes) {
        result.report.stop = STOP_OUTPUT;
    }
    record(attempt, &result, outcome);
    int judged = written >= 0 ? written : output;
    if (attempt->output) {
        give_output(attempt, file_read_fd(judged, "", attempt->limits.output_bytes, NULL));
    }
    OutputCheck check = check_of(pass, &result);
    if (outcome->code == VERDICT_AC && !attempt->unchecked) {
        if (!output_check_file(&check, judged, ruling, error)) {
            return false;
        }
        apply_ruling(outcome, ruling);
    }
    bool is_accepted = outcome->code == VERDICT_AC;
    if (!check_files(attempt, box, outcome, error)) {
        return false;
    }
    bool has_wrong_files = is_accepted && outcome->code != VERDICT_AC;
    if (!has_wrong_files && needs_dialogue(attempt, is_accepted)) {
        int answer_fd = output_check_is_strict(&check) ? pass->call.answer_fd : -1;
        FirstRun first = {attempt->test, attempt->program, box, run, &result, answer_fd};
        if (!judge_dialogue(pass, &first, outcome, ruling, error) ||
            (!is_accepted && !check_files(attempt, box, outcome, error))) {
            return false;
        }
    }
    conduct_name_cause(attempt, &result, outcome);
    return true;
}

/* A rejection that the program's own failure did not cause outranks that failure. */
static bool run_interactive(const Pass *pass, Outcome *outcome, Ruling *ruling, GError **error)
{
    const Attempt *attempt = pass->attempt;
    Interaction interaction = {attempt->program, pass->run, pass->call};
    interaction.call.tool = attempt->problem->interactor;
    g_auto(BoxResult) result = {0};
    bool rejected_first = false;
    if (!interaction_run(&interaction, pass->boxes, &result, ruling, &rejected_first, error)) {
        return false;
    }
    /* It was stopped only because it had been rejected, so it may still have been too slow. */
    result.report.stop = result.report.stop == STOP_CANCELLED ? STOP_NONE : result.report.stop;
    record(attempt, &result, outcome);
    bool in_time = result.report.cpu_us <= attempt->limits.cpu_us;
    outcome->signal = rejected_first ? 0 : outcome->signal;
    if (outcome->code != VERDICT_AC && !(rejected_first && in_time)) {
        conduct_name_cause(attempt, &result, outcome);
        return true;
    }
    if (ruling->accepted && ruling->output && attempt->problem->checkers->len > 0) {
        auto_fd output = file_sealed(ruling->output, error);
        OutputCheck check = check_of(pass, &result);
        if (output < 0 || !output_check_file(&check, output, ruling, error)) {
            return false;
        }
    }
    apply_ruling(outcome, ruling);
    if (!rejected_first) {
        conduct_name_cause(attempt, &result, outcome);
    }
    return true;
}

/* The outcome is the last pass's, with the most that any pass used. */
static bool run_pass(const Pass *pass, Outcome *outcome, Ruling *ruling, GError **error)
{
    Outcome before = *outcome;
    outcome_clear(outcome);
    bool ran = pass->attempt->problem->interactor ? run_interactive(pass, outcome, ruling, error)
                                                  : run_batch(pass, outcome, ruling, error);
    outcome->cpu_ms = fmax(outcome->cpu_ms, before.cpu_ms);
    outcome->wall_ms = fmax(outcome->wall_ms, before.wall_ms);
    outcome->memory_kib = MAX(outcome->memory_kib, before.memory_kib);
    return ran;
}

static bool run_passes(Pass pass, Outcome *outcome, GError **error)
{
    unsigned passes = pass.attempt->problem->limits.passes;
    g_autoptr(Bundle) feedback = NULL;
    auto_fd next_input = -1;
    for (unsigned number = 1; number <= passes; number++) {
        g_auto(Ruling) ruling = {0};
        if (!run_pass(&pass, outcome, &ruling, error)) {
            return false;
        }
        if (outcome->code != VERDICT_AC || !ruling.next_input) {
            return true;
        }
        file_close(&next_input);
        g_clear_pointer(&feedback, g_ptr_array_unref);
        pass.call.feedback = feedback = g_steal_pointer(&ruling.feedback);
        pass.call.input_fd = next_input = file_sealed(ruling.next_input, error);
        if (next_input < 0) {
            return false;
        }
    }
    return error_system(error, "the validator asked for more than the limit of %u passes", passes);
}

bool attempt_gather_files(const Program *program, const Test *test, RunFiles *files, GError **error)
{
    g_autoptr(Bundle) given = test_gather_files(test, error);
    if (given) {
        *files = run_files_place(program, given, test->expected_files->len > 0);
    }
    return given != NULL;
}

static ValidatorCall call_for(const Problem *problem, const Test *test, int input_fd, int answer_fd)
{
    return (ValidatorCall){
        .problem = problem,
        .input_fd = input_fd,
        .answer_fd = answer_fd,
        .flags = test->validator_flags,
    };
}

bool attempt_run(const Attempt *attempt, WorkerBoxes *boxes, Outcome *outcome, GError **error)
{
    const Problem *problem = attempt->problem;
    const Test *test = attempt->test;
    auto_fd input = attempt_open_input(problem, test->input_path, error);
    auto_fd answer = input < 0 ? -1 : problem_open_test_file(problem, test->answer_path, error);
    g_auto(RunFiles) files = {0};
    if (answer < 0 || !attempt_gather_files(attempt->program, test, &files, error)) {
        return false;
    }
    bool checks_leaks = attempt->limits.leak_check && test->checks_leaks;
    Pass pass = {
        .attempt = attempt,
        .boxes = boxes,
        .call = call_for(problem, test, input, answer),
        .run = {.arguments = test->arguments,
                .environment = checks_leaks ? SANITIZE_LEAKS : NULL,
                RUN_FILES(files),
                BOX_RUN_NO_STREAMS,
                .limits = attempt->limits},
    };
    pass.run.limits.cpu_us *= attempt->allowance;
    pass.run.limits.wall_us = MAX(attempt->limits.wall_us, pass.run.limits.cpu_us + G_USEC_PER_SEC);
    if (!run_passes(pass, outcome, error)) {
        return false;
    }
    if (!attempt->program->has_large_library) {
        outcome_apply_refusal(outcome);
    }
    return true;
}

bool attempt_check_output(const Problem *problem, const Test *test, WorkerBoxes *boxes,
                          int output_fd, Outcome *outcome, GError **error)
{
    auto_fd input = attempt_open_input(problem, test->input_path, error);
    auto_fd answer = input < 0 ? -1 : problem_open_test_file(problem, test->answer_path, error);
    OutputCheck check = {test, boxes, call_for(problem, test, input, answer), NULL};
    g_auto(Ruling) ruling = {0};
    bool ruled = answer >= 0 && output_check_file(&check, output_fd, &ruling, error);
    apply_ruling(outcome, &ruling);
    return ruled;
}
