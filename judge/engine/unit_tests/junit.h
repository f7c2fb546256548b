/* Unit tests in Java, for JUnit 3, 4 or 5. */
#pragma once

#include "engine/unit_tests/framework.h"

extern const Framework JUNIT_FRAMEWORK;
