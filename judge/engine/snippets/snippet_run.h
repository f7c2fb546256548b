/*
 * What a run of a snippet adds to an ordinary one. Before any of the author's code runs, the
 * harness reads the file judge_snippet from the working folder, and deletes it. Its lines are a
 * random key, the test's index, some options and, for a script, the snippet itself.
 *
 * The harness writes on standard error, after an LF, the key, a space and one of these:
 *
 *   end            the snippet has run to its end
 *   missing NAME   it stopped for want of that name
 *   invalid        the snippet is not valid in its language
 */
#pragma once

#include "engine/outcome.h"
#include "language/run_files.h"
#include "problem/problem.h"

/* What became of the test's snippet in the submission's `program`; NULL if it was not built. */
const CompiledSnippet *snippet_run_find(const Program *program, const Test *test);

/* Adds that file to `files`, and returns the key. Returns NULL for a test with no snippet. */
char *snippet_run_start(const Problem *problem, const Program *program, const Test *test,
                        RunFiles *files);

/* Whether the harness, by its standard error, found the snippet over. */
bool snippet_run_has_ended(const Test *test, const char *key, const char *log);

/* `log` without the harness's lines. */
char *snippet_run_clean_log(const char *key, const char *log);

/* Changes `outcome`, which is set by how the program ended, by what the harness wrote in `log`. */
void snippet_run_amend(const Test *test, const Language *language, const char *key, const char *log,
                       Outcome *outcome);

/* Why a snippet does not compile, in words that are safe to show. */
char *snippet_run_describe_rejection(const Test *test, const Language *language,
                                     const char *rejection);
