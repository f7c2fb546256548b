/* The state of explaining one verdict, and the steps that failure.c and slowness.c share. */
#pragma once

#include "engine/submission.h"
#include "engine/verdict.h"
#include "report/explain/explanation.h"

/* A run on a new input is always allowed this much CPU time. */
enum { EXPLAINER_QUICK_MS = 300 };

typedef struct {
    double seconds;
    /* Otherwise it shows no data of a secret test, and no input that was shrunk from one. */
    bool use_secrets;
    const Bundle *files; /* if set, the submission, in place of what is at the path */
    /* If it finds no input, it names the failing test, unless the problem hides tests' names. */
    bool falls_back_on_test;
} ExplainOptions;

typedef struct {
    StressTester tester; /* its model is the failing test */
    const Verdict *verdict;
    const TestVerdict *failure;
    Submission submission;
    ExplainOptions options;
    Explanation *explanation; /* what has been found so far */
} Explainer;

void explainer_add_note(const Explainer *explainer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the data of `test` may be shown. NULL stands for a new input. */
bool explainer_may_show(const Explainer *explainer, const Test *test);

/* Whether the failing test is to be shown, if the search finds no input. */
bool explainer_falls_back_on_test(const Explainer *explainer);

/* The submission's program, or NULL. `flags` are added, and `log` is set; each may be NULL. */
Program *explainer_build(const Explainer *explainer, char *const *flags, char **log);

/* The same with sanitizers. Also NULL if its language has none. */
Program *explainer_build_sanitized(const Explainer *explainer);

/* Takes `*run`. */
void explainer_set_counterexample(const Explainer *explainer, RecordedRun **run);

/* If the run on `test` shows a fault, that replaces any that was found before. */
void explainer_record_fault(const Explainer *explainer, const Outcome *outcome, const Test *test);

/*
 * Runs `sanitized` on the input of `run`, or on the failing test if `run` is NULL, and records any
 * fault. Returns whether there was time for it.
 */
bool explainer_run_sanitized(const Explainer *explainer, const Program *sanitized,
                             const RecordedRun *run);
