/* The runner for a problem with an interactor, which talks to the program and judges it. */
#pragma once

#include "engine/runner/single_test.h"

extern const Runner INTERACTIVE_RUNNER;

/* The whole of such a run. */
bool interactive_runner_judge(SingleTest *single, GError **error);
