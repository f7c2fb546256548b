/* Taking out of a suite what only its secret tests used, as far as the words of its code tell. */
#pragma once

#include "engine/unit_tests/test_places.h"

/*
 * `files` are what is left of the problem's suite. Removes from them each definition that the rest
 * of the suite used, directly or through others, and that no code in them still leads to.
 * Returns whether there was any.
 */
bool secret_definitions_remove(const Problem *problem, UnitTestChoice *is_chosen, Bundle *files);
