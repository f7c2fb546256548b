/* The first pass over LaTeX, which leaves only what is to be shown. */
#pragma once

#include "base/bundle.h"

/* `latex` without comments, and with its macros, \constant and \input expanded, within a bound. */
char *latex_macros_expand(const char *latex, GHashTable *constants, const Bundle *files);
