/* What the way in which a program ended means for a test: its exit status, a crash or a limit. */
#pragma once

#include "engine/runner/run.h"

/* Whether the program ran to its own end, and exited with a status that `wanted_status` allows. */
bool run_end_is_expected(const BoxResult *end, int wanted_status);

/* Sets `outcome` by how the run ended: AC so far if that is as the test expects. */
void run_end_record(const RunSetup *setup, const Test *test, const BoxResult *end,
                    Outcome *outcome);

/*
 * Once the output has been checked, names a cause of a failure that the run's end does not show: a
 * limit of the host's (JE), a thread that failed (RTE or MLE), or a missing return statement.
 */
void run_end_name_cause(const RunSetup *setup, const BoxResult *end, Outcome *outcome);

/* Changes the code of `outcome`, and its detail to `detail`, which it takes and may be NULL. */
void run_end_set_code(Outcome *outcome, VerdictCode code, char *detail);
