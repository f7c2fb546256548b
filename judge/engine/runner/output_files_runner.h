/* Judges the files that were submitted to an output-only problem.
 */
#pragma once

#include "engine/runner/run.h"
#include "engine/verdict.h"

/*
 * What stands for a program: each test's file, under the test's name. The verdict's log names the
 * files that are no test's. Fails with JUDGE_ERROR_SOURCE if all are, or if two are for one test.
 */
Program *output_files_runner_build(const Bundle *submitted, Verdict *verdict, GError **error);

extern const Runner OUTPUT_FILES_RUNNER;
