/* A CMS task's tests, and how its score type makes subtasks of them. */
#pragma once

#include "problem/formats/loading.h"

/* `task` is task.yaml. The problem must have its checker and its solver, if any. */
bool cms_tests_load(Loading *loading, const Node *task, GError **error);
