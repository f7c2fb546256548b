/*
 * The runner for unit tests. Many share a process, as they do under their framework. Tests that an
 * author may see never share one with secret tests, and their program has no secret test in it.
 *
 * If the process ends during a test, that test is blamed only if it was the first of its run.
 * Otherwise it is the first of the next. So a crash, a hang or an exit costs that test alone.
 */
#pragma once

#include "engine/runner/run.h"

extern const Runner SUITE_RUNNER;
