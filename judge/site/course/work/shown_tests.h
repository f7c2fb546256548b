/* The part of a verdict that is about the tests whose data a student may see. */
#pragma once

#include "engine/verdict.h"

/*
 * It borrows all but its lists from `whole`, and has no score. Its code is CE, or else that of the
 * first of those tests that failed, or else AC.
 */
Verdict shown_tests_select(const Verdict *whole);
void shown_tests_clear(Verdict *selected);

bool shown_tests_have_failure(const Verdict *whole);

size_t shown_tests_count(const Problem *problem);
