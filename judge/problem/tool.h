/* A program that belongs to a problem: a generator, a solver, a validator or a grader. */
#pragma once

#include "base/bundle.h"
#include "language/program.h"
#include "problem/protocol.h"

typedef struct {
    char *path;
    Protocol protocol;
    Bundle *files;
    char *digest;                 /* of the files */
    const struct Problem *solves; /* if set, it is built as a submission to that problem is */
    Program *program;             /* NULL until the engine has built it */
} Tool;

/*
 * Reads the file or folder at `path` or, if there are any, the files in `parts`, with `constants`
 * (may be NULL) filled in. Fails with JUDGE_ERROR_INPUT.
 */
Tool *tool_read(const char *path, char *const *parts, GHashTable *constants, GError **error);

/* One of `files`, which stay the caller's too. `path` only names it. */
Tool *tool_new(const char *path, const Bundle *files);
void tool_free(Tool *tool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tool, tool_free)

/* A list that owns its tools. */
GPtrArray *tool_list_new(void);
