/* Making JSON values, and writing the lines of --json. Each value is a new reference. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Any bytes as a string; NULL as "". */
json_t *json_from_text(const char *text);
json_t *json_from_texts(const GPtrArray *texts);
json_t *json_from_words(char *const *words); /* NULL gives an empty list */

/* Whole numbers stay whole; NAN and INFINITY become null. */
json_t *json_from_number(double value);

/* An object with "schema" and "type". */
json_t *json_new_line(const char *type);

/* Each gives `value` as one line of ASCII; the second takes the reference. */
void json_append_line(GString *lines, const json_t *value);
void json_write_line(FILE *stream, json_t *value);
