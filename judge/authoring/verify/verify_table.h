/* A verification for people: a grid of submissions by tests, the timing, and the findings. */
#pragma once

#include "authoring/verify/verification.h"

void verify_table_print(const Verification *verification);
