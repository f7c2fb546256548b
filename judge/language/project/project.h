/*
 * Decides which files of a project are the program: its language, the sources to leave out, and the
 * one that runs first. docs/submissions.md gives the rules. Where they do not tell, it fails with
 * JUDGE_ERROR_INPUT, so that a person looks.
 */
#pragma once

#include "base/bundle.h"
#include "language/languages.h"

/* What the problem knows. The pointers may be NULL. */
typedef struct {
    const Bundle *included;
    const Bundle *starter;
    const char *entry; /* the entry point that it names for this submission */
    bool gives_input;  /* some test has input, arguments or files */
} ProjectContext;

const Language *project_choose_language(const Languages *languages, const Bundle *files,
                                        const ProjectContext *context, GError **error);

/* `files` without the author's tests, untouched templates, and programs that cannot be meant. */
Bundle *project_trim(const Language *language, const Bundle *files, const ProjectContext *context);

/*
 * Sets `entry` to one of `files`, or to NULL if none has a main. `included` is those of them that
 * are the problem's, or NULL.
 */
bool project_choose_entry(const Language *language, const Bundle *files, const Bundle *included,
                          const BundleFile **entry, GError **error);
