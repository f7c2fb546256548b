#include "engine/runner/batch_runner.h"

#include "base/file.h"
#include "box/work_area.h"
#include "engine/runner/expected_files.h"
#include "engine/runner/run_end.h"

void batch_run_clear(BatchRun *batch)
{
    file_close(&batch->box_run.output_fd);
    box_result_clear(&batch->end);
}

static bool run_program(const SingleTest *single, BatchRun *batch, GError **error)
{
    const RunSetup *setup = single->setup;
    const Problem *problem = setup->problem;
    batch->box = worker_boxes_submission_box(single->boxes, &setup->limits);
    batch->input_files[0] = (BoxFile){problem->input_file, single->call.input_fd};
    batch->input_files[1] = (BoxFile){NULL, -1};

    BoxRun *box_run = &batch->box_run;
    *box_run = single->box_run;
    box_run->input_fd = problem->input_file && problem->must_use_files ? -1 : single->call.input_fd;
    box_run->output_fd = file_in_memory(error);
    box_run->more_files = batch->input_files;
    box_run->keep_work = problem->output_file || single->test->expected_files->len > 0;
    if (box_run->output_fd < 0) {
        return false;
    }
    return program_run(setup->program, batch->box, *box_run, &batch->end, error);
}

/* The file that the problem names for the output, or -1. The box has not limited its size. */
static int open_output_file(const RunSetup *setup, BatchRun *batch)
{
    const char *name = setup->problem->output_file;
    int fd = name ? work_area_open(batch->box, name) : -1;
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0) {
        return fd;
    }
    RunReport *report = &batch->end.report;
    if (report->stop == STOP_NONE && (guint64)status.st_size > setup->limits.output_bytes) {
        report->stop = STOP_OUTPUT;
    }
    return fd;
}

bool batch_runner_run_and_check(SingleTest *single, BatchRun *batch, GError **error)
{
    const RunSetup *setup = single->setup;
    if (!run_program(single, batch, error)) {
        return false;
    }
    auto_fd output_file = open_output_file(setup, batch);
    int output_fd = output_file >= 0 ? output_file : batch->box_run.output_fd;
    single_test_record_end(single, &batch->end);
    if (setup->keeps_output) {
        g_bytes_unref(single->result.output);
        single->result.output = file_read_start(output_fd, setup->limits.output_bytes);
    }
    if (!single_test_needs_check(single)) {
        return true;
    }
    const Problem *problem = setup->problem;
    if (problem->output_file && problem->must_use_files && output_file < 0) {
        check_result_clear(&single->check_result);
        single->check_result.team_message =
            g_strconcat("it did not write the file ", problem->output_file, NULL);
        output_check_set_outcome(&single->check_result, &single->result.outcome);
        return true;
    }
    OutputCheck check = single_test_output_check(single, &batch->end);
    if (!output_check_file(&check, output_fd, &single->check_result, error)) {
        return false;
    }
    output_check_set_outcome(&single->check_result, &single->result.outcome);
    return true;
}

static void name_unread_input_file(const RunSetup *setup, Outcome *outcome)
{
    const char *name = setup->problem->must_use_files ? setup->problem->input_file : NULL;
    if (!name || outcome->code == VERDICT_AC || bundle_mentions(setup->program->files, name)) {
        return;
    }
    g_autofree char *before = outcome->detail;
    outcome->detail = g_strdup_printf("%s%sthe input is in the file %s, not on standard input",
                                      before ?: "", before ? "; " : "", name);
}

bool batch_runner_judge(SingleTest *single, GError **error)
{
    Outcome *outcome = &single->result.outcome;
    g_auto(BatchRun) batch = BATCH_RUN_INIT;
    if (!batch_runner_run_and_check(single, &batch, error) ||
        !expected_files_check(single->setup, single->test, batch.box, outcome, error)) {
        return false;
    }
    run_end_name_cause(single->setup, &batch.end, outcome);
    name_unread_input_file(single->setup, outcome);
    return true;
}

static bool run_batch(const Run *run, GError **error)
{
    return single_test_run(run, batch_runner_judge, error);
}

const Runner BATCH_RUNNER = {.run = run_batch};
