/* Finds a file's functions and classes, with those that are nested or given to a variable. */
#pragma once

#include "language/constructs/code.h"

/* Sets the file's `scopes` and `scope_of`. Those nested more than 32 deep are not told apart. */
void scopes_read(CodeFile *file);
