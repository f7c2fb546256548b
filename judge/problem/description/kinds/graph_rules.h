/* The rules that a graph's edges must keep together. */
#pragma once

#include "problem/description/kinds/graph.h"

/* Words such as "has a cycle" for a rule that it breaks; or NULL. Its numbers are in bounds. */
const char *graph_rules_find_broken(const Parameter *parameter, const InputValue *edges);
