/* The tests, subtasks and solutions of a task that TPS has exported for CMS. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool tps_exported_load(Loading *loading, GError **error);
