/* Lists of words, such as arguments: NULL-terminated, and NULL itself counts as an empty one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A list of these words, as an expression. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

void words_add(GStrvBuilder *builder, char *const *words);

/* A new list of copies, which is never NULL. */
GStrv words_concat(char *const *first, char *const *second);

/*
 * Quotes work as in a shell, but # begins no comment: it is a common cell of a grid. NULL if there
 * is no word, or the quotes are not in pairs.
 */
GStrv words_split_quoted(const char *command);

/* Whether `text`, whose words each have a space before and after, has `word` among them. */
bool words_text_has(const char *text, const char *word);
