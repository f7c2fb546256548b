/* The uses of a keyword, or of a name that the program did not define for itself. */
#pragma once

#include "language/constructs/code.h"

/* Adds a CodePlace for each use of the last of `parts`, as a member of the one before it. */
void names_find(const Code *code, char *const *parts, bool only_members, Certainty certainty,
                GArray *places);
