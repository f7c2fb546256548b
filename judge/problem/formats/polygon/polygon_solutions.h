/* A Polygon package's solutions, each with what its tags expect. */
#pragma once

#include "problem/formats/polygon/polygon_package.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool polygon_solutions_load(PolygonPackage *polygon, GError **error);
