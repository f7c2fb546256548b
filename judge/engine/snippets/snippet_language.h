/* What the judge needs of a language to run snippets in it. snippet_languages.h has the table. */
#pragma once

#include "language/compile/compile.h"
#include "problem/problem.h"

/* With a test's index after it, this names its snippet in a source and in a compiler's log. */
#define SNIPPET_NAME "judge_snippet_"

typedef struct {
    const Problem *problem;
    Box *box;
    CompileRequest request;    /* as for any submission, but with no files and no entry */
    const Bundle *own_files;   /* the author's, as snippet_files.h picks them */
    const Bundle *given_files; /* the problem's include/; may be empty */
} SnippetBuild;

typedef struct {
    /*
     * A program that runs any one of `tests` (of Test; may be empty), as snippet_run.h says. Fails
     * as compile_program does.
     */
    Program *(*build)(const SnippetBuild *build, const GPtrArray *tests, Compilation *compilation,
                      GError **error);

    bool is_script; /* its program holds no snippet, and is given one for each run */

    /* Whether a snippet is only in the files that have its name, so that it can be taken out. */
    bool has_separate_files;
} SnippetLanguage;
