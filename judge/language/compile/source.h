/*
 * A program's files laid out for its compiler: sources cleaned of what editors add, under names
 * that no compiler can misread, with the entry point chosen.
 */
#pragma once

#include "base/bundle.h"
#include "language/languages.h"

typedef struct {
    Bundle *files;
    GStrv sources;       /* the files to compile, as arguments */
    GStrv spare_sources; /* included only under an #if, so the link may turn out to need them */
    char *entry; /* the source that runs first; in Java, the main class's name with ".java" */

    /* A lone source is compiled under a fixed name. Both are NULL otherwise. */
    char *given_name;
    char *fixed_name;
} Source;

void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/*
 * Fails with JUDGE_ERROR_INPUT for a source that is too large or if the entry point is not clear,
 * and with JUDGE_ERROR_SOURCE for a source that is empty or not text.
 */
Source *source_lay_out(const Language *language, const Bundle *files, GError **error);

/*
 * The same, with `included` laid over the files first, and starting at `entry` or at a main file
 * among the included ones. Either may be NULL. An `entry` that names nothing is JUDGE_ERROR_INPUT.
 */
Source *source_lay_out_with(const Language *language, const Bundle *files, const Bundle *included,
                            const char *entry, GError **error);
