/* The runner for a snippet: an ordinary run, of the program that was built with that snippet. */
#pragma once

#include "engine/runner/run.h"

extern const Runner SNIPPET_RUNNER;
