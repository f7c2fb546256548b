/* The inside of Prints, for the files that compare them. */
#pragma once

#include "grading/similarity/similarity.h"

typedef struct {
    guint32 print; /* that of the whole clause */
    guint32 first_line;
    guint16 more_lines;
    guint16 file;
    guint32 section; /* a new one starts with each file and each function */
} Clause;

struct Prints {
    size_t count;
    guint32 *hashes;  /* the fingerprints, ascending and each once */
    guint16 *origins; /* for each, the first clause that has it */
    size_t clause_count;
    Clause *clauses; /* in the order of the text */
};

/* An entry sorts by `high` and then by `low`. */
static inline guint64 entry_of(guint32 high, guint32 low)
{
    return (guint64)high << 32 | low;
}

/* Sorts an array of guint64 by their high halves, and keeps the order of those that tie. */
void entries_sort(GArray *entries);

/* The index of the fingerprint, or else `prints->count`. */
size_t prints_find(const Prints *prints, guint32 hash);
