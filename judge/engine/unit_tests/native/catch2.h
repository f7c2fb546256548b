/* Unit tests in C++ for Catch2. */
#pragma once

#include "engine/unit_tests/framework.h"

extern const Framework CATCH2_FRAMEWORK;
