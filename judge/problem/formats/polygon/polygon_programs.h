/* A Polygon package's checker, interactor and validators, and the graders of its solutions. */
#pragma once

#include "problem/formats/polygon/polygon_package.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool polygon_programs_load(PolygonPackage *polygon, GError **error);
