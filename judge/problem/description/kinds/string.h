/* string: one token, made of the characters of an alphabet. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations STRING_OPERATIONS;
