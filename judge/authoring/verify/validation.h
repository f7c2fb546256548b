/*
 * Running a package's validators on its own data: the input validators on every test, and both
 * kinds on the cases under invalid_input, invalid_output and valid_output.
 */
#pragma once

#include "authoring/verify/findings.h"
#include "authoring/verify/memory.h"

/* Each fails only if the judge does. Both need the tests; the second, the checkers. */
bool validation_check_inputs(Engine *engine, const Memory *memory, const Problem *problem,
                             Findings *findings, GError **error);
bool validation_check_outputs(Engine *engine, const Memory *memory, const Problem *problem,
                              Findings *findings, GError **error);
