/*
 * The interface of a runner, which turns a program and some tests into outcomes. One run may give
 * the outcomes of many tests, each under the test's name. runner.h chooses among the runners.
 */
#pragma once

#include "box/worker_boxes.h"
#include "engine/outcome.h"
#include "problem/problem.h"

/* What a run has found out about one test. */
typedef struct {
    const Test *test;
    bool is_reported; /* until then, the fields below are empty */
    Outcome outcome;
    bool was_skipped; /* by its unit-test framework; the outcome is then a failure */
    GBytes *output;   /* with `keeps_output`: what the program printed, less prompts; may be NULL */
    char *errors;     /* with `keeps_output`: its standard error, as BoxResult's log; may be NULL */
} TestResult;

/* Leaves it as it was before the run: with its test, and not reported. */
void test_result_clear(TestResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestResult, test_result_clear)

typedef struct Run Run;

typedef struct {
    /*
     * Whether one run judges both tests, which must divide the tests into fixed sets. NULL if each
     * test has a run of its own.
     */
    bool (*shares_run)(const Test *one, const Test *other);

    /*
     * Runs the program, and calls run_report for at least one of the run's tests. Those that it
     * leaves out, as after a crash, are given to a new run. Fails only if the judge, or one of the
     * problem's own programs, does.
     */
    bool (*run)(const Run *run, GError **error);
} Runner;

/* What is the same for all the runs of one program. */
typedef struct {
    const Problem *problem;
    const Program *program;
    Limits limits;
    const Runner *runner;          /* NULL for the one that runner.h chooses for each test */
    char *const *environment;      /* NAME=VALUE, for a run on one test; may be NULL */
    bool keeps_output;             /* see TestResult */
    bool skips_check;              /* the output is not judged, unless by an interactor */
    size_t kept_interaction_bytes; /* so much of what it sends an interactor becomes its output */
} RunSetup;

struct Run {
    const RunSetup *setup;
    WorkerBoxes *boxes;
    double time_factor;  /* the program is stopped at so many times its time limit */
    TestResult *results; /* one for each test of the run, in judging order */
    size_t count;
};

/* The limits at which the box stops the program. It is still judged by those of the setup. */
Limits run_box_limits(const Run *run);

/*
 * Gives `result`, which is left empty, to the test called `name`. The first report counts, and a
 * name that is not among the run's tests is ignored.
 */
void run_report(const Run *run, const char *name, TestResult *result);

/* Of TestResult: one for each of `tests`, none of them reported. Freeing it clears them. */
GArray *run_results_new(const GPtrArray *tests);
