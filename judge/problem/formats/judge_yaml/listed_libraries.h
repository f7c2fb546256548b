/* `libraries` in judge.yaml: jars, Python modules and packages, and folders of them. */
#pragma once

#include "problem/problem.h"

bool listed_libraries_load(Problem *problem, const Node *settings, GError **error);
