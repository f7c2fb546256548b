/* Node's own test runner, node:test. */
#pragma once

#include "engine/unit_tests/framework.h"

extern const Framework NODE_FRAMEWORK;
