/* Unit tests in Python, for pytest or unittest. */
#pragma once

#include "engine/unit_tests/framework.h"

extern const Framework PYTHON_FRAMEWORK;
