/* The files that a test expects a program to leave in its working folder. */
#pragma once

#include "engine/runner/run.h"

/*
 * Makes an `outcome` that is AC a failure, unless the work area of `box` holds each of them. Fails
 * only if the judge does.
 */
bool expected_files_check(const RunSetup *setup, const Test *test, const Box *box, Outcome *outcome,
                          GError **error);
