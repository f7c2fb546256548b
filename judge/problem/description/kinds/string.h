/* Characters of an alphabet: a string is one token, and a text or a char is in double quotes. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations STRING_OPERATIONS;
extern const ValueOperations TEXT_OPERATIONS;
extern const ValueOperations CHAR_OPERATIONS;

/* The characters that text such as "a-z_" stands for, each once. NULL if it is malformed. */
char *string_expand_alphabet(const char *text);
