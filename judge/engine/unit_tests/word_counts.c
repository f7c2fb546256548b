#include "engine/unit_tests/word_counts.h"

#include <stdbool.h>

WordCounts *word_counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static size_t count_of(WordCounts *counts, const char *word)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(counts, word));
}

void word_counts_add(WordCounts *counts, const char *word)
{
    g_hash_table_insert(counts, g_strdup(word), GSIZE_TO_POINTER(count_of(counts, word) + 1));
}

static bool is_in_name(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '$' ||
           (guchar)character >= 0x80;
}

void word_counts_add_words(WordCounts *counts, const char *text)
{
    while (*text) {
        size_t length = 0;
        while (is_in_name(text[length])) {
            length++;
        }
        if (length > 0) {
            g_autofree char *word = g_strndup(text, length);
            word_counts_add(counts, word);
        }
        text += MAX(length, 1);
    }
}

void word_counts_subtract(WordCounts *counts, WordCounts *other)
{
    GHashTableIter each;
    void *word = NULL;
    void *count = NULL;
    g_hash_table_iter_init(&each, counts);
    while (g_hash_table_iter_next(&each, &word, &count)) {
        size_t less = count_of(other, word);
        if (less >= GPOINTER_TO_SIZE(count)) {
            g_hash_table_iter_remove(&each);
        } else {
            g_hash_table_iter_replace(&each, GSIZE_TO_POINTER(GPOINTER_TO_SIZE(count) - less));
        }
    }
}
