/*
 * Runs one program on tests and on new inputs, and compares it with the solver, in one worker's
 * boxes. Once its time is up, no function here starts another run.
 */
#pragma once

#include "report/explain/recorded_run.h"
#include "report/explain/reference.h"

/* It owns nothing, so it may be copied and given another program, limits or `until_us`. */
typedef struct {
    const Reference *reference;
    WorkerBoxes *boxes;
    const Program *program;
    Limits limits;
    const Test *model;        /* a new input is judged with its flags, arguments and files */
    gint64 until_us;          /* nothing is begun after this */
    char *const *environment; /* as in RunSetup */
} StressTester;

double stress_tester_left_ms(const StressTester *tester);

/* A copy that has only `share` of the time that is left. */
StressTester stress_tester_with_time_share(const StressTester *tester, double share);

/* A copy whose program is stopped after `cpu_ms`. */
StressTester stress_tester_with_cpu_limit(const StressTester *tester, double cpu_ms);

/* Each returns NULL if it has no result: time is up, a file is too large, or a tool failed. */
RecordedRun *stress_tester_try_test(const StressTester *tester, const Test *test);
RecordedRun *stress_tester_try_input(const StressTester *tester,
                                     GBytes *input); /* it is not checked for validity */
RecordedRun *stress_tester_repeat(const StressTester *tester, const RecordedRun *run);

/* Whether a new input runs with a secret test's arguments or files, which a program may print. */
bool stress_tester_uses_secrets(const StressTester *tester);

/* Only runs it: an exit with status 0 counts as AC. */
bool stress_tester_run(const StressTester *tester, GBytes *input, Outcome *outcome);

/* Whether the input is valid for the model's group, or for the last one, which is the widest. */
bool stress_tester_is_valid(const StressTester *tester, GBytes *input);

/* What the generator of `recipe` prints for other `arguments`, if it is valid; or NULL. */
GBytes *stress_tester_generate(const StressTester *tester, const Recipe *recipe, GStrv arguments);

/* A test's input, or NULL. */
GBytes *stress_tester_read_input(const Test *test);

/* The problem's distinct tests, borrowed, from the smallest input up. */
GPtrArray *stress_tester_tests_by_size(const StressTester *tester);

guint64 stress_tester_input_bytes(const Test *test);
