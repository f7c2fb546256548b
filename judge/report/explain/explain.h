/* Finding out why a submission got its verdict, by running it again within a budget of time. */
#pragma once

#include "report/explain/explainer.h"

enum { EXPLAIN_SECONDS = 10 };

/*
 * Explains `verdict`, which the submission at `path` got, on the worker that `boxes` belong to.
 * There is always a result, if only a note.
 */
Explanation *explain_verdict(const Reference *reference, WorkerBoxes *boxes, const char *path,
                             const Verdict *verdict, ExplainOptions options);
