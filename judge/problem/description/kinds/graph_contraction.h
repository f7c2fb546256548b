/* Making a graph smaller, in such a way that it is still of its kind. */
#pragma once

#include "problem/description/kinds/graph.h"

/*
 * A copy without the vertices past those that `parameter` has. Each is merged into a neighbour if
 * the graph must stay connected, and else goes with its edges.
 */
InputValue graph_contraction_fit(const Parameter *parameter, const InputValue *edges);
