/* Keeping the names of an author's code in C or C++ apart from those of a framework. */
#pragma once

#include "base/bundle.h"

/*
 * Renames, in all of `own_files` alike, each word that matches `reserved` or belongs to the
 * harness. So an author's CHECK macro still works, but is not the one that a test uses. A macro
 * that the problem's `given_files` define keeps its name.
 */
void own_names_separate(Bundle *own_files, const char *reserved, const Bundle *given_files);

/* `log` with those words as the author wrote them. */
char *own_names_restore(const char *log);

/*
 * Renames the main of each source of `code` that another file includes, unless that file does. Its
 * own calls of undeclared functions stay warnings, though a test's are errors.
 */
void own_names_wrap_included(Bundle *code, const Bundle *tests);
