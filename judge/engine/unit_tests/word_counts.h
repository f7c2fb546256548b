/* How often each word occurs, to tell which words the secret part of a suite has. */
#pragma once

#include <glib.h>

/* From char to a count, which is never 0. */
typedef GHashTable WordCounts;
WordCounts *word_counts_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordCounts, g_hash_table_unref)

void word_counts_add(WordCounts *counts, const char *word);

/* Adds each run of the characters that a name may have. */
void word_counts_add_words(WordCounts *counts, const char *text);

void word_counts_subtract(WordCounts *counts, WordCounts *other);
