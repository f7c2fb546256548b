/* All that must happen to a loaded problem, once, before submissions can be judged on it. */
#pragma once

#include "engine/generate/generate.h"

/*
 * Generates its tests, takes its snapshot and builds its validators. Its time limit may still be
 * unknown (time_limit.h), but nothing else that decides a verdict may be changed afterwards.
 * Fails with JUDGE_ERROR_INPUT if the problem is unusable. Warnings go to the problem.
 */
bool prepare_problem(Engine *engine, Problem *problem, GenerateProgress *progress, GError **error);

/* Its two halves, in this order. Only the first writes to the problem's folders. */
bool prepare_tests(Engine *engine, Problem *problem, GenerateProgress *progress, GError **error);
bool prepare_judging(Engine *engine, Problem *problem, GError **error);
