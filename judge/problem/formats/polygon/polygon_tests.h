/*
 * A Polygon package's tests. A full package stores them all. A standard one has only the inputs
 * that were typed in; the rest get recipes, and are made in the cache.
 */
#pragma once

#include "problem/formats/polygon/polygon_package.h"

/* Fills in the package's `entries`. Fails with JUDGE_ERROR_INPUT. */
bool polygon_tests_load(PolygonPackage *polygon, GError **error);
