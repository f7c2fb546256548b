/* The two kinds of time in CLICS's files and API, as milliseconds. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* "2026-03-01T18:00:00.000+00:00" from Unix time, or null for 0; and "1:30:00.000". */
json_t *clics_time_from_moment(gint64 unix_ms);
json_t *clics_time_from_span(gint64 span_ms);

/* Each is false for NULL, and for text that is not in CLICS's form. */
bool clics_time_parse_moment(const char *text, gint64 *unix_ms);
bool clics_time_parse_span(const char *text, gint64 *span_ms);
