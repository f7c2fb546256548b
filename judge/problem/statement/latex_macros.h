/* The first pass over LaTeX. */
#pragma once

#include "problem/statement/pictures.h"

/*
 * Leaves out comments, decides conditions, fills in macros, constants and the files that are taken
 * in, and puts a picture in place of each TikZ drawing.
 */
char *latex_macros_expand(const char *latex, GHashTable *constants, StatementFiles *files);
