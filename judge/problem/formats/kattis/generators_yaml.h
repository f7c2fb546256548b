/* generators/generators.yaml, in BAPCtools' format: the tests to make, by name and group. */
#pragma once

#include "problem/formats/loading.h"

bool plan_exists(const Loading *loading);

/* Adds the planned tests, each with its recipe, and the settings of their groups. */
bool plan_load_tests(Loading *loading, GError **error);

/* Fails if a package has it under nearly its name. */
bool plan_check_name(const Loading *loading, GError **error);
