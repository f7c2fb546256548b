/* Where a program imports or includes a module of the library. */
#pragma once

#include "language/constructs/code.h"

/* Adds a CodePlace for each import of `module`, or of a part of it. */
void imports_find(const Code *code, const char *module, GArray *places);
