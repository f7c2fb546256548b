/* A TPS task's solutions.json: its solutions, and what each is to get. */
#pragma once

#include "problem/formats/loading.h"

/* Makes the model solution the problem's solver, unless that has one. */
void tps_solutions_find_model(Loading *loading, const Node *solutions);

/* The problem must have its subtasks. Fails with JUDGE_ERROR_INPUT. */
bool tps_solutions_load(Loading *loading, const Node *solutions, GError **error);
