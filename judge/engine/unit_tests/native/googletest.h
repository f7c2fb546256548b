/* Unit tests in C++ for GoogleTest, with or without gMock. */
#pragma once

#include "engine/unit_tests/framework.h"

extern const Framework GOOGLETEST_FRAMEWORK;
