/* The calls by which a function reaches itself, at once or through others. */
#pragma once

#include "language/constructs/code.h"

/* Adds a CodePlace for each. Only a program's first 2000 functions are followed. */
void recursion_find(const Code *code, Certainty certainty, GArray *places);
