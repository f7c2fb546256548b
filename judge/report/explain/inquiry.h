/* What the inquiries into a failure and into slowness share. For this folder alone. */
#pragma once

#include "engine/submission.h"
#include "report/explain/explain.h"

/* What a run on a new input may take at the least. */
enum { QUICK_MS = 300 };

typedef struct {
    Lab lab; /* its model is the failing test */
    const Verdict *verdict;
    const TestVerdict *failure;
    Submission submission;
    ExplainOptions options;
    Explanation *explanation; /* what has been found so far */
} Inquiry;

void inquiry_note(const Inquiry *inquiry, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the data of `test` may be shown. NULL stands for a new input. */
bool inquiry_may_show(const Inquiry *inquiry, const Test *test);

/* The submission's program, or NULL. */
Program *inquiry_build(const Inquiry *inquiry, bool sanitized);

/* Takes `*probe`. */
void inquiry_set_counterexample(const Inquiry *inquiry, Probe **probe);

/* If the run on `test` shows a fault, that replaces any that was found before. */
void inquiry_take_fault(const Inquiry *inquiry, const Outcome *outcome, const Test *test);

/* Runs `probe` again under the sanitizers, or else the failing test. Says if it saw the run end. */
bool inquiry_examine(const Inquiry *inquiry, const Program *sanitized, const Probe *probe);

/* In failure.c and slowness.c. */
void failure_explain(const Inquiry *inquiry);
void slowness_explain(const Inquiry *inquiry);
