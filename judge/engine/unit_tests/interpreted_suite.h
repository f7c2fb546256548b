/* Building a suite in a language that runs its sources as they are. */
#pragma once

#include "engine/unit_tests/framework.h"

#define HARNESS_FOLDER "judge_harness/"

/*
 * `harness` has its files, each under HARNESS_FOLDER or else meant for the working folder, and
 * `entry` is the one that starts. Fails as a Framework's `build` does.
 */
Program *interpreted_suite_build(const SuiteBuild *build, const Bundle *harness, const char *entry,
                                 Compilation *compilation, GError **error);
