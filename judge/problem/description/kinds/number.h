/* int, long and double, and bool, which is held as a number from 0 to 1. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations INT_OPERATIONS;
extern const ValueOperations LONG_OPERATIONS;
extern const ValueOperations DOUBLE_OPERATIONS;
extern const ValueOperations BOOL_OPERATIONS;
