/*
 * Experiments on one program: running it on tests and on new inputs, against the solver, on one
 * worker's boxes. At the deadline whatever is running is stopped, and nothing more gives a result.
 */
#pragma once

#include "engine/outcome.h"
#include "report/explain/reference.h"

/* One run of the program. */
typedef struct {
    const Test *test; /* NULL for a new input */
    GBytes *input;
    GBytes *expected;
    GBytes *actual; /* NULL in a dialogue */
    Outcome outcome;
} Probe;

void probe_free(Probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)

/* Puts `*better`, unless it is NULL, in place of `*best`, and says whether it did. */
bool probe_replace(Probe **best, Probe **better);

typedef struct Alarm Alarm;

/* A copy with another program, limits or an earlier `until_us` is a lab too. */
typedef struct {
    const Reference *reference;
    WorkerBoxes *boxes;
    const Program *program;
    Limits limits;
    const Test *model; /* a new input is judged with its flags, arguments and files */
    gint64 until_us;   /* nothing is begun after this */
} Lab;

/* Cancels all that `crew` runs from `deadline_us` on, until it is freed. */
Alarm *alarm_new(WorkerBoxes *boxes, gint64 deadline_us);
void alarm_free(Alarm *alarm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Alarm, alarm_free)

double lab_left_ms(const Lab *lab);

/* A copy that has only `share` of the time that is left. */
Lab lab_part(const Lab *lab, double share);

/* A copy whose program is stopped after `cpu_ms`. */
Lab lab_hurried(const Lab *lab, double cpu_ms);

/* Each returns NULL if it has no result: time is up, a file is too large, or a tool failed. */
Probe *lab_try_test(const Lab *lab, const Test *test);
Probe *lab_try_input(const Lab *lab, GBytes *input); /* it is not checked for validity */
Probe *lab_repeat(const Lab *lab, const Probe *probe);

/* Whether a new input runs with a secret test's arguments or files, which a program may print. */
bool lab_has_secret_extras(const Lab *lab);

/* Only runs it: an exit with status 0 counts as AC. */
bool lab_run(const Lab *lab, GBytes *input, Outcome *outcome);

/* Whether the input is valid for the model's group, or for the last one, which is the widest. */
bool lab_is_valid(const Lab *lab, GBytes *input);

/* What the generator of `recipe` prints for other `arguments`, if it is valid; or NULL. */
GBytes *lab_generate(const Lab *lab, const Recipe *recipe, GStrv arguments);

/* A test's input, or NULL. */
GBytes *lab_read_input(const Test *test);

/* The problem's distinct tests, borrowed, from the smallest input up. */
GPtrArray *lab_tests_by_size(const Lab *lab);

guint64 lab_input_bytes(const Test *test);
