/* What the runners that judge one test in a run have in common. */
#pragma once

#include "engine/runner/output_check.h"
#include "engine/runner/run.h"

/* A test whose files are open, and the result so far. */
typedef struct {
    const RunSetup *setup;
    WorkerBoxes *boxes;
    const Test *test;
    ValidatorCall call;       /* has the input and the answer, but no tool */
    BoxRun box_run;           /* the program's, without its streams */
    CheckResult check_result; /* of the last check of its output */
    const char *snippet_key;  /* see snippet_run.h; NULL for any other test */
    TestResult result;
} SingleTest;

/* Sets the result. Fails only if the judge, or one of the problem's own programs, does. */
typedef bool SingleTestJudge(SingleTest *single, GError **error);

/* Opens the run's one test, calls `judge`, and reports the result. */
bool single_test_run(const Run *run, SingleTestJudge *judge, GError **error);

/* Replaces the outcome by how the program ended: AC so far if that is as the test expects. */
void single_test_record_end(SingleTest *single, const BoxResult *end);

/* Whether the program ended well, and the setup wants its output to be checked. */
bool single_test_needs_check(const SingleTest *single);

/* How to check the output of a program that ended with `end`. */
OutputCheck single_test_output_check(const SingleTest *single, const BoxResult *end);
