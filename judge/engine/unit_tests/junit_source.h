/* The test methods and the other definitions in a Java source. */
#pragma once

#include "engine/unit_tests/framework.h"

/* These are a Framework's. A test's place is "LINE:NAME". */
GBytes *junit_source_remove_tests(const BundleFile *file, const GPtrArray *tests);
GArray *junit_source_list_definitions(const Tokens *tokens);
