/* Which program makes each answer that is not stored or given outright. */
#pragma once

#include "problem/formats/loading.h"

/* Sets the loader's `usual_solver`: judge.yaml's, or else the first accepted submission. */
void answer_sources_find_solver(Loading *loading);

/* Gives a solver to each of the problem's tests that needs one. Fails with JUDGE_ERROR_INPUT. */
bool answer_sources_choose(Loading *loading, GError **error);
