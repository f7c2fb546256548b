/* Unit tests in C for Unity, which a teacher supplies. */
#pragma once

#include "engine/unit_tests/framework.h"

extern const Framework UNITY_FRAMEWORK;
