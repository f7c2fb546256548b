/* Fitting a submission to the files that its problem lays over it: headers and a driver. */
#pragma once

#include "language/table.h"
#include "problem/problem.h"

/* The language's own folder of include/, or else the default one, or NULL. */
const Bundle *overlay_find(const Problem *problem, const Languages *languages,
                           const Language *language);

/* Whether any of `files`, which may be NULL, is a source in `language`. */
bool overlay_has_source(const Bundle *files, const Language *language);

/* That of the driver which the problem gives every language; NULL if there is none. */
const Language *overlay_driver_language(const Problem *problem, const Languages *languages);

/* As project_choose_language, but headers alone are in the driver's language. */
const Language *overlay_detect_language(const Problem *problem, const Languages *languages,
                                        const Bundle *files, GError **error);

/* The entry point that the problem names or supplies, borrowed; NULL if the usual rules decide. */
const char *overlay_entry(const Problem *problem, const Language *language, const Bundle *included);

/*
 * The files of the author's program that `included` leaves in place. A lone source gets the name
 * that the driver knows it by, and a C or C++ `main` gives way to the driver's. Line numbers stay
 * as they are. `entry` is the submission's own, or NULL.
 */
Bundle *overlay_fit(const Problem *problem, const Language *language, const Bundle *files,
                    const Bundle *included, const char *entry);

/* Fails, without compiling, where judging would refuse `files`: as when the program is not clear.
 */
bool overlay_check(const Problem *problem, const Languages *languages, const Language *language,
                   const Bundle *files, GError **error);
