/* The tests and the other definitions in a Python source. */
#pragma once

#include "engine/unit_tests/framework.h"

/* These are a Framework's. A test's place is its first line. */
GBytes *python_source_remove_tests(const BundleFile *file, const GPtrArray *tests);
GArray *python_source_list_definitions(const Tokens *tokens);
