/* `checker` in judge.yaml: a program that is written with testlib. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool own_checker_load(Loading *loading, const Node *settings, GError **error);

/* Once the tests have their points: says what the checker's own points mean. */
void own_checker_apply(Problem *problem);
