/* Random graphs. */
#pragma once

#include "problem/description/kinds/graph.h"

InputValue graph_sampling_draw(const Parameter *parameter, const RandomSource *source);
