/* The files that a problem adds to every submission (include/), such as headers and a driver. */
#pragma once

#include "language/languages.h"
#include "problem/problem.h"

/* The language's own folder of include/, or else the default one, or NULL. */
const Bundle *included_files_find(const Problem *problem, const Languages *languages,
                                  const Language *language);

/* Whether any of `files`, which may be NULL, is a source in `language`. */
bool included_files_have_source(const Bundle *files, const Language *language);

/* The language of the driver in the default folder of include/; NULL if there is none. */
const Language *included_files_driver_language(const Problem *problem, const Languages *languages);

/* The entry point that the problem names or supplies, borrowed; NULL if the usual rules decide. */
const char *included_files_entry_point(const Problem *problem, const Language *language,
                                       const Bundle *included);

/*
 * The author's `files`, changed so that they build with `included`. Copies of included files are
 * dropped, a lone source gets the name that the driver knows it by, and a C or C++ `main` gives way
 * to the driver's. Line numbers stay as they are.
 */
Bundle *included_files_adapt_submission(const Problem *problem, const Language *language,
                                        const Bundle *files, const Bundle *included);
