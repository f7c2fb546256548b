/* Unit tests in C for Criterion. */
#pragma once

#include "engine/unit_tests/framework.h"

extern const Framework CRITERION_FRAMEWORK;
