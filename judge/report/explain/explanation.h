/* Why a submission failed: a small failing input, the line of a fault, or how its time grows. */
#pragma once

#include "engine/check/fault.h"
#include "engine/verdict.h"
#include "report/explain/call_view.h"
#include "report/explain/growth.h"
#include "report/explain/recorded_run.h"

/* Each part but the notes may be NULL. It borrows from the problem. */
typedef struct {
    RecordedRun *counterexample;
    char *arguments;                 /* its input as a function gets it */
    CallView *call;                  /* it whole, if the call has lists, trees or the like */
    const Test *failing_test;        /* in place of a counterexample */
    const TestVerdict *unit_failure; /* the same, for a unit test; borrowed from the verdict */
    Fault *fault;
    Growth *growth;
    GPtrArray *notes; /* of char: what else was seen, and where the evidence was too thin */
} Explanation;

Explanation *explanation_new(void);
void explanation_free(Explanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_free)
