/* A Codeforces Polygon package: problem.xml's limits, and the order in which the rest is read. */
#pragma once

#include "problem/formats/loading.h"

bool polygon_recognises(const char *folder);
bool polygon_load(Loading *loading, GError **error);
