/* A verification for CI: a JUnit suite, with a case for each submission and each finding. */
#pragma once

#include "authoring/verify/verification.h"
#include "report/junit.h"

/* It holds only what an author may see, never a judge's message. */
void verify_junit_add(Junit *junit, const Verification *verification, bool strict);
