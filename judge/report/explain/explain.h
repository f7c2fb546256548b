/* Why a submission failed: a small failing input, the line of a fault, or how its time grows. */
#pragma once

#include "engine/check/fault.h"
#include "engine/verdict.h"
#include "report/explain/growth.h"

enum { EXPLAIN_SECONDS = 10 };

typedef struct {
    double seconds;
    /* Otherwise it shows no data of a secret test, and no input that was shrunk from one. */
    bool use_secrets;
    const Bundle *files; /* if set, the submission, in place of what is at the path */
} ExplainOptions;

/* Each part may be NULL. It borrows from the problem. */
typedef struct {
    Probe *counterexample;
    char *arguments; /* its input as a function gets it */
    Fault *fault;
    Growth *growth;
    GPtrArray *notes; /* of char: what else was seen, and where the evidence was too thin */
} Explanation;

Explanation *explanation_new(void);
void explanation_free(Explanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_free)

/*
 * Explains `verdict`, which the submission at `path` got, on the worker that `crew` belongs to.
 * There is always a result, if only a note.
 */
Explanation *explain_verdict(const Reference *reference, WorkerBoxes *boxes, const char *path,
                             const Verdict *verdict, ExplainOptions options);
