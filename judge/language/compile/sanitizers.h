/* Building C and C++ so that a memory error or undefined behaviour stops it, and names its line. */
#pragma once

#include "language/languages.h"
#include "sandbox/wire.h"

/* NULL-terminated, to follow all other flags. */
extern char *const SANITIZE_FLAGS[];

/* The environment of a run that checks for leaks; its limits must have `leak_check`. */
extern char *const SANITIZE_LEAKS[];

bool sanitizers_support(const Language *language);

/* What a sanitized program needs to do the same as another does under `limits`. */
Limits sanitizers_limits(Limits limits);

/* By how much that multiplies the time. */
double sanitizers_time_factor(void);
