/* What is kept of one submission for comparing it: a few kilobytes, and none of its text. */
#pragma once

#include "base/bundle.h"
#include "language/languages.h"

typedef struct {
    guint32 fingerprint; /* that of the whole clause */
    guint32 first_line;
    guint16 more_lines;
    guint16 file;
    guint32 section; /* a new one starts with each file and each function */
} Clause;

typedef struct {
    size_t count;
    guint32 *hashes;  /* the fingerprints, ascending and each once */
    guint16 *origins; /* for each, the first clause that has it */
    size_t clause_count;
    Clause *clauses; /* in the order of the text */
} Fingerprints;

/* Of the files that are sources or headers in `language`. Thread-safe. */
Fingerprints *fingerprints_take(const Bundle *files, const Language *language);
void fingerprints_free(Fingerprints *fingerprints);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fingerprints, fingerprints_free)

/* The index of the fingerprint, or else `count`. */
size_t fingerprints_find(const Fingerprints *fingerprints, guint32 hash);
