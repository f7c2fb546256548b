/* Whether a precompiled header would mean to a C++ program just what the header's text does. */
#pragma once

#include "language/compile/build_command.h"

/* Whether it is one source that includes `header` before all else, under flags that are known. */
bool precompiled_fit_check(const BuildCommand *build_command, const char *header);

/* Those of the flags of a program that fits which the header must be built with. */
GStrv precompiled_fit_flags(char *const *flags);

/* Whether one of `files` could be found in place of one of the system's `headers`, by full path. */
bool precompiled_fit_is_shadowed(const Bundle *files, char *const *headers);
