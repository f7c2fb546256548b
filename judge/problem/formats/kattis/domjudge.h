/* The time limit as DOMjudge's packages store it, and as `judge verify --pin` does. */
#pragma once

#include "problem/formats/loading.h"

/* Reads .timelimit and domjudge-problem.ini. Fails with JUDGE_ERROR_INPUT. */
bool domjudge_load(Loading *loading, GError **error);
