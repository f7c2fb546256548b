/*
 * A verdict as JSON and back, without loss: for a cluster's results, and for remembered verdicts.
 * It is not the line that --json prints (report/json.h), which is never read back.
 *
 * Tests appear by their index, so it means something only beside the same snapshot. Each member of
 * a verdict's structures must be in a table here: see tests/e2e/project/test_codecs.py.
 */
#pragma once

#include "engine/verdict.h"

#include <jansson.h>

/* All but the submission's name, which may be a path on this machine. */
json_t *verdict_encode(const Verdict *verdict);

/* The problem and the languages must outlive it. Fails with JUDGE_ERROR_SYSTEM. */
Verdict *verdict_decode(json_t *encoded, const Problem *problem, const char *submission,
                        const Languages *languages, GError **error);
