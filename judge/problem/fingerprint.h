/* A problem's hash: of everything that decides a verdict, and of nothing else. */
#pragma once

#include "problem/problem.h"

/*
 * Sets `problem->hash`, once its tests exist. The files' digest is remembered in the
 * cache by their inodes and change times. Fails with JUDGE_ERROR_INPUT if a test cannot be read.
 */
bool problem_fingerprint(Problem *problem, GError **error);

/* Adds all of the problem that goes into building a submission or the solver. */
void problem_add_build_to_digest(const Problem *problem, GChecksum *digest);
