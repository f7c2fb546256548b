/* The zip that Gradescope builds an autograder from: two scripts, the judge and the problems. */
#pragma once

#include "engine/engine.h"
#include "grading/assignment/assignment.h"

#define AUTOGRADER_FORMAT "gradescope"

/* Fails with JUDGE_ERROR_INPUT unless a zip can be written to `out`. */
bool autograder_check_target(const char *out, GError **error);

/*
 * The problems must be prepared and have their hashes. Fails with JUDGE_ERROR_INPUT, and writes
 * nothing, if a solver does not pass or a problem's copy would judge differently.
 */
bool autograder_write(Engine *engine, const Assignment *assignment, const char *out,
                      GError **error);
