/* T[] and ListNode: its length on one line, and its items on the next. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations ARRAY_OPERATIONS;
extern const ValueOperations LIST_OPERATIONS;
