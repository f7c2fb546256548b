/* A suite without its secret tests: for the runs whose messages authors read, and for handouts. */
#pragma once

#include "engine/unit_tests/test_places.h"

/*
 * The files that the chosen tests need, without the definitions of all other tests or of what
 * only those use. Returns an empty bundle if none is chosen. Fails with JUDGE_ERROR_INPUT if one
 * definition gives tests of both kinds, or one folder the data of both.
 */
Bundle *shown_files_make(const Problem *problem, UnitTestChoice *is_chosen, GError **error);
