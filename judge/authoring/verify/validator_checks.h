/*
 * Running a package's validators on its own data: the input validators on every test, and both
 * kinds on the cases under invalid_input, invalid_output and valid_output.
 */
#pragma once

#include "authoring/verify/findings.h"
#include "authoring/verify/verify_cache.h"

/*
 * Each fails only if the judge does. The tests must exist and, for outputs, the checkers be
 * built.
 */
bool validator_checks_on_inputs(Engine *engine, const VerifyCache *cache, const Problem *problem,
                                Findings *findings, GError **error);
bool validator_checks_on_outputs(Engine *engine, const VerifyCache *cache, const Problem *problem,
                                 Findings *findings, GError **error);
