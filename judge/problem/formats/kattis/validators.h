/* A package's input validators, its output validators or interactor, and its grader. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool validators_load(Loading *loading, GError **error);

/* The input validators alone. */
bool validators_load_for_input(Loading *loading, GError **error);
