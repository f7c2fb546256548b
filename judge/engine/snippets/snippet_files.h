/* Which of a submission's files the snippets meet. */
#pragma once

#include "engine/snippets/snippet_language.h"

/*
 * `files` without the author's own tests, and without their copies of the libraries and of
 * `given_files`, which are those of include/. Fails with JUDGE_ERROR_SOURCE if no code is left.
 */
Bundle *snippet_files_select(const Problem *problem, const Language *language, const Bundle *files,
                             const Bundle *given_files, GError **error);

/* A new bundle of the author's files and the given ones. */
Bundle *snippet_files_join(const SnippetBuild *build);

/* A snippet's setup and its code. */
char *snippet_files_text(const Snippet *snippet);
