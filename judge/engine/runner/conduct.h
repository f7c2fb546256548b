/* What a test asks of a program besides its output: how it ends, and the files that it leaves. */
#pragma once

#include "engine/runner/attempt.h"

/* Sets `outcome` by how the run ended: AC so far if that is as the test expects. */
void conduct_record(const Attempt *attempt, const BoxResult *result, Outcome *outcome);

/*
 * Once the output has been checked, names a cause of a failure that the run's end does not show: a
 * limit of the host's (JE), a thread that failed (RTE or MLE), or a missing return statement.
 */
void conduct_name_cause(const Attempt *attempt, const BoxResult *result, Outcome *outcome);

/* Makes `outcome` WA unless the work area of `box` holds each file that the test expects. */
bool conduct_check_files(const Attempt *attempt, const Box *box, Outcome *outcome, GError **error);
