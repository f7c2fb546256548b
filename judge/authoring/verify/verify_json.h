/* A verification for scripts: a verdict line for each submission, then a line of findings. */
#pragma once

#include "authoring/verify/verification.h"

#include <jansson.h>
#include <stdio.h>

void verify_json_write(FILE *stream, const Verification *verification, bool strict);

/* Only the last line, as a new reference. */
json_t *verify_json_findings(const Verification *verification, bool strict);
