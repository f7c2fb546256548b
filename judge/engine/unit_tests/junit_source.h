/* Taking test methods out of a Java source. */
#pragma once

#include "engine/unit_tests/framework.h"

/*
 * As `remove_tests` of a Framework. A test's place is "LINE:NAME". The methods and fields that give
 * cases or data to those tests alone go with them.
 */
GBytes *junit_source_remove_tests(const BundleFile *file, const GPtrArray *tests);
