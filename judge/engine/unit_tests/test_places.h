/* Where a suite's tests are defined. */
#pragma once

#include "problem/problem.h"

typedef bool UnitTestChoice(const Test *test);

/* Whether the file defines it, or a class that inherits it. False for a test of any other kind. */
bool test_places_is_in_file(const UnitTest *test, const char *file);

/* The set of the places of `tests`, which are of UnitTest and must outlive it. */
GHashTable *test_places_list(const GPtrArray *tests);
