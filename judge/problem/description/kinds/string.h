/* Characters of an alphabet: a string is one token, and a text or a char is in double quotes. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations STRING_OPERATIONS;
extern const ValueOperations TEXT_OPERATIONS;
extern const ValueOperations CHAR_OPERATIONS;
