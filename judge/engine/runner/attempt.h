#pragma once

#include "engine/runner/output_check.h"
#include "engine/runner/test_input.h"
