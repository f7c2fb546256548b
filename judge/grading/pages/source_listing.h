/* A student's files as values for a page: numbered lines, cut into pieces by kind. */
#pragma once

#include "base/bundle.h"

#include <jansson.h>

/* Lines to stand out. Those with neighbouring numbers get different colours. */
typedef struct {
    unsigned file;
    unsigned first_line;
    unsigned last_line;
    unsigned number; /* from 1 */
} LineHighlight;

/* A new reference. `highlights` is of LineHighlight. What is binary or very long is only named. */
json_t *source_listing_make(const Bundle *files, const GArray *highlights);

/* A new reference: its number, and the tone that its lines have. */
json_t *source_listing_view_highlight(const LineHighlight *highlight);
