/* How well the time limit separates the solutions that must pass from those that must not. */
#pragma once

#include "authoring/verify/verify.h"

/* Sets the verification's two extremes, and warns if either is within the package's margin. */
void margins_check(Verification *verification);

/* Stores the derived limit as the package's .timelimit, if the package has passed with it. */
void margins_pin(Verification *verification);
