/* The tests and the other definitions in a JavaScript source. */
#pragma once

#include "engine/unit_tests/framework.h"

/*
 * These are a Framework's. A test's place is the line of its call, and a skipped `describe`'s is
 * "LINE:suite". A `describe`, a loop or the call of a helper goes with the last of its tests.
 */
GBytes *node_source_remove_tests(const BundleFile *file, const GPtrArray *tests);
GArray *node_source_list_definitions(const Tokens *tokens);
