/* How well the time limit separates the solutions that must pass from those that must not. */
#pragma once

#include "authoring/verify/verification.h"

/* Sets `slowest_accepted` and `fastest_too_slow`, and warns if either is too near the limit. */
void time_margins_check(Verification *verification);

/* Stores the derived limit as the package's .timelimit, if the package has passed with it. */
void time_margins_pin_limit(Verification *verification);
