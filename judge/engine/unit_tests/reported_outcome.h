/* What a harness's report of a test means for that test's outcome. */
#pragma once

#include "engine/runner/run.h"

/* Whether the event is one of those that end a test. */
bool reported_outcome_ends_test(char *const *event);

/* By such an event. Its detail is safe to show, whatever the author's code has put in the texts. */
Outcome reported_outcome_read(const RunSetup *setup, const Test *test, char *const *event);

/* For a test that the harness did not find. `broken` is its event of that kind, or NULL. */
Outcome reported_outcome_of_absent(const RunSetup *setup, const Test *test, char *const *broken);
