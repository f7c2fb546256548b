/*
 * A Polygon package's groups and points. Without points the tests run in the order of their
 * numbers. With them each group is a subtask, placed at its first test but after those it needs.
 */
#pragma once

#include "problem/formats/polygon/polygon_package.h"

/* Moves the tests of the `entries` into the problem. Fails with JUDGE_ERROR_INPUT. */
bool polygon_groups_load(PolygonPackage *polygon, GError **error);
