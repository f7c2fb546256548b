/* A suite without its secret tests: for the runs whose messages authors read, and for handouts. */
#pragma once

#include "engine/unit_tests/framework.h"

typedef bool UnitTestChoice(const Test *test);

/*
 * The files that the chosen tests need, without the definitions of all other tests. A file is
 * needed if it defines a chosen test or configures the framework, or if a needed one names it.
 * Returns an empty bundle if none is chosen. Fails with JUDGE_ERROR_INPUT if one definition gives
 * tests of both kinds.
 */
Bundle *shown_files_make(const Problem *problem, UnitTestChoice *is_chosen, GError **error);
