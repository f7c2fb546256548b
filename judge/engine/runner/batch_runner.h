/* The usual runner: the program reads a test's input from a file, and its output is checked. */
#pragma once

#include "engine/runner/single_test.h"

extern const Runner BATCH_RUNNER;

/* The whole of such a run. */
bool batch_runner_judge(SingleTest *single, GError **error);

/* A batch run that is over, for a runner that goes on from there. It must not be moved. */
typedef struct {
    Box *box;
    BoxRun box_run; /* with its streams, of which it owns the output */
    BoxFile input_files[2];
    BoxResult end;
} BatchRun;

#define BATCH_RUN_INIT          \
    {                           \
        .box_run.output_fd = -1 \
    }

void batch_run_clear(BatchRun *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BatchRun, batch_run_clear)

/* The first step of batch_runner_judge: runs the program, and judges its end and its output. */
bool batch_runner_run_and_check(SingleTest *single, BatchRun *batch, GError **error);
