/* Removing tests that a macro defines, as in GoogleTest, Catch2 and Criterion. */
#pragma once

#include "engine/unit_tests/framework.h"

/* As a Framework's `remove_tests`, where a test's place is its line. Their parameters go too. */
GBytes *macro_tests_remove(const BundleFile *file, const GPtrArray *tests);
