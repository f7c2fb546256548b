/*
 * The runner for a program that may prompt for its input. It makes a batch run and, if prompts
 * could have changed the result, another with the input typed as at a terminal: see
 * terminal_rerun.h.
 */
#pragma once

#include "engine/runner/run.h"

extern const Runner DIALOGUE_RUNNER;
