/* Which of a submission's files are compiled for a problem. */
#pragma once

#include "language/languages.h"
#include "problem/problem.h"

/* Whether the problem's Makefile builds them, in place of the language's own commands. */
bool submission_files_are_built_by_make(const Problem *problem, const Language *language);

/*
 * `files` without the modules that would hide the problem's libraries. If no source would be left,
 * they are the author's work, whatever their names.
 */
Bundle *submission_files_drop_library_copies(const Problem *problem, const Language *language,
                                             const Bundle *files);

/*
 * The files of the author's program, adapted to `included` (may be NULL): see included_files.h.
 * `entry` is the submission's own entry point, or NULL.
 */
Bundle *submission_files_select(const Problem *problem, const Language *language,
                                const Bundle *files, const Bundle *included, const char *entry);

/* Fails, without compiling, if judging would refuse `files`, as when the program is unclear. */
bool submission_files_check(const Problem *problem, const Languages *languages,
                            const Language *language, const Bundle *files, GError **error);
