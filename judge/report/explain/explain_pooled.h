/* Explaining one verdict from outside the engine's workers, as `judge explain` does. */
#pragma once

#include "report/explain/explain.h"

/*
 * Builds the problem's reference, and waits while a worker explains `verdict`, which the submission
 * at `path` got. It may show secret tests. The result is empty if there is no failure to explain.
 */
Explanation *explain_pooled(Engine *engine, Problem *problem, const char *path,
                            const Verdict *verdict, double budget_seconds);
