/*
 * Typed values from a YAML map. Each call leaves `*value` alone if the key is absent or null, so
 * the caller sets the default first, and fails with the file, the line and what was wanted.
 */
#pragma once

#include "base/yaml/node.h"

typedef struct {
    double least;
    double most;
    const char *wanted; /* "a number of MiB" */
} Range;

/* The text and the map are borrowed from `map`. */
bool setting_text(const Node *map, const char *key, const char **value, GError **error);
bool setting_map(const Node *map, const char *key, const Node **value, GError **error);

bool setting_number(const Node *map, const char *key, Range range, double *value, GError **error);
bool setting_count(const Node *map, const char *key, Range range, unsigned *value, GError **error);
bool setting_flag(const Node *map, const char *key, bool *value, GError **error);

/* The index in `choices` (NULL-terminated) of the value, whatever its letter case. */
bool setting_choice(const Node *map, const char *key, const char *const *choices, int *value,
                    GError **error);

/* A list of texts, or one text split at white space. Frees the list that was in `*value`. */
bool setting_words(const Node *map, const char *key, GStrv *value, GError **error);

/* The same of the value itself, leaving out what is not text. NULL has no words. */
GStrv setting_words_of(const Node *node);

/* Fails at the first key that is not in `known` (NULL-terminated), naming the nearest that is. */
bool setting_check_keys(const Node *map, const char *const *known, GError **error);

/* The same for the key at `index` alone. */
bool setting_check_key(const Node *map, size_t index, const char *const *known, GError **error);

/* Parses all of `text` as a decimal number within `range`. */
bool setting_parse_number(const char *text, Range range, double *value);

/* The words of `text`, split at white space. */
GStrv setting_split(const char *text);
