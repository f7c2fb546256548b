/* The code of a notebook's cell, which may hold IPython's own syntax, as plain Python. */
#pragma once

#include "base/error.h"

/* Appends one line for each of `cell`. What only IPython or Colab can run becomes a comment. */
void notebook_cell_append(GString *source, const char *cell);
