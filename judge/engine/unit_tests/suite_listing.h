/* Giving a problem its unit tests, as the framework finds them with the problem's own code. */
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"

/* Does nothing for a problem without a suite. It uses the workers, so it is not for one. */
bool suite_listing_add_tests(Engine *engine, Problem *problem, GError **error);
