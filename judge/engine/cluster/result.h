/* A verdict on its way back, whole: the client can do with it all that it can with its own. */
#pragma once

#include "engine/cluster/fields.h"
#include "engine/verdict.h"

GBytes *result_pack(const Verdict *verdict);

/* For a job that came to no verdict. */
GBytes *result_pack_failure(const char *worker, const GError *error);

/* Fails with JUDGE_ERROR_SYSTEM, also for a packed failure. Both lists outlive the verdict. */
Verdict *result_unpack(GBytes *result, const Problem *problem, const char *submission,
                       const Languages *languages, GError **error);
