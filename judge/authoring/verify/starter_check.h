/* Whether a student who hands in starter/ untouched would pass unit tests. */
#pragma once

#include "authoring/verify/verification.h"

/* Does nothing for a problem without both. Not to be called from a worker. */
void starter_check_run(Engine *engine, Verification *verification);
