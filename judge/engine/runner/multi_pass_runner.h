/*
 * The runner for a multi-pass problem. The program is started afresh, as in a batch or an
 * interactive run, for as long as the validator accepts and writes an input for another pass.
 */
#pragma once

#include "engine/runner/run.h"

extern const Runner MULTI_PASS_RUNNER;
