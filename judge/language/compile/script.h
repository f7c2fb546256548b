/* A package's program that says itself how to `build` and `run` it, or is one shell script. */
#pragma once

#include "language/program.h"

bool script_recognises(const Bundle *files);

/*
 * Runs `build`, if there is one, and keeps all that it leaves. Fails with JUDGE_ERROR_SOURCE, and
 * sets `log`, if that fails or there is no `run` afterwards.
 */
Program *script_build(Box *box, const Bundle *files, const Limits *limits, char **log,
                      GError **error);
