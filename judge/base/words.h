/* Lists of words, such as arguments: NULL-terminated, and NULL itself counts as an empty one. */
#pragma once

#include <glib.h>

void words_add(GStrvBuilder *builder, char *const *words);

/* A new list of copies, which is never NULL. */
GStrv words_concat(char *const *first, char *const *second);
