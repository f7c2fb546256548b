/*
 * What a student is shown, as values for a page or for Gradescope. It obeys the problem's `reveal`.
 * Each call returns a new reference. Grading folders and contests store these values, so a key may
 * be added, but not renamed.
 */
#pragma once

#include "report/explain/explain.h"

#include <jansson.h>

/* The verdict, the compiler's log, each test that may be named, and a count of the others. */
json_t *student_view_verdict(const Verdict *verdict);

/* The same, with the points of each test and group multiplied by `scale`. */
json_t *student_view_scaled_verdict(const Verdict *verdict, double scale);

/* It must have been made without secrets, unless the problem reveals them all. */
json_t *student_view_explanation(const Explanation *explanation, const Verdict *verdict);

/* The `fields` of a failed unit test. It is for the caller to know that they may be shown. */
json_t *student_view_unit_message(const Outcome *outcome);
