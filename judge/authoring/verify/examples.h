/* Judging a package's own submissions, or recalling their verdicts, and deriving its time limit. */
#pragma once

#include "authoring/verify/verification.h"

/* Fills in `checked`, and adds findings. The problem must be prepared. */
bool examples_check(Engine *engine, Verification *verification, const VerifyOptions *options,
                    GError **error);
