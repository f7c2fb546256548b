/* A package's validators, its grader, and the files that it lays over submissions. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool programs_load(Loading *loading, GError **error);
