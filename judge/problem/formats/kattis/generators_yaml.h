/* generators/generators.yaml, in BAPCtools' format: the tests to make, by name and group. */
#pragma once

#include "problem/formats/loading.h"

bool generators_yaml_exists(const Loading *loading);

/* Adds its tests, each with its recipe, and the settings of their groups. */
bool generators_yaml_load(Loading *loading, GError **error);

/* Fails if a package has it under nearly its name. */
bool generators_yaml_check_name(const Loading *loading, GError **error);
