/* A snippet that is itself wrong would cost every author its points, so the solver tries each. */
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"

/*
 * Fails with JUDGE_ERROR_INPUT if the problem's solver fails one. A pass is remembered. The problem
 * must be ready for judging. It uses the workers, so it is not for one.
 */
bool solver_check_snippets(Engine *engine, const Problem *problem, GError **error);
