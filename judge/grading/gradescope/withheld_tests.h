/* Unit tests whose annotations tell Gradescope to show them later, or never. */
#pragma once

#include "engine/verdict.h"

#include <jansson.h>

/* Gradescope's word for when students may know the results of all the problem's tests. */
const char *withheld_tests_latest_visibility(const Problem *problem);

/* Whether the verdict has the result of such a test. */
bool withheld_tests_have_run(const Verdict *verdict);

/*
 * For `view`, from student_view_verdict: gives each such test its "visibility", and its message if
 * that can tell a student nothing that is to stay hidden.
 */
void withheld_tests_annotate(json_t *view, const Verdict *verdict);
