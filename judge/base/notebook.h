/*
 * A Jupyter notebook as a Python source of the same stem. The source holds the code cells in order,
 * each after a comment with its number, so any later step can tell the cell from the source alone.
 */
#pragma once

#include "base/bundle.h"

bool notebook_recognises(const char *name);

/* "sum.py" for "sum.ipynb"; any other name as it is. */
char *notebook_source_name(const char *name);

/*
 * Replaces each notebook among `files` by its source and the files that its cells write. One is
 * left as it is if a source of its name is there already.
 */
void notebook_convert_all(Bundle *files);

/* Fails, with JUDGE_ERROR_SOURCE, at the source of one that is damaged, empty or not in Python. */
bool notebook_check_all(const Bundle *files, GError **error);

/* Whether `source` was made from a notebook. */
bool notebook_made(GBytes *source);

/* "sum.py:14", and after it " (cell 3, line 2)" if the file was made from a notebook. */
char *notebook_name_line(const BundleFile *file, unsigned line);

/* `log` with the cell added to each line number of `source`, which it calls `name`. */
char *notebook_name_cells(const char *log, const char *name, GBytes *source);
