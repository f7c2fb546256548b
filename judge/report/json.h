/* Results as the JSON of docs/verdict.schema.json. Each call returns a new reference. */
#pragma once

#include "engine/checkup.h"
#include "engine/generate.h"
#include "engine/verdict.h"

#include <jansson.h>

/* A line of type "verdict", or of type "error" for a submission that was refused. */
json_t *json_from_verdict(const Verdict *verdict);

json_t *json_from_execution(const Outcome *outcome, const Limits *limits, Isolation isolation);
json_t *json_from_generated(const Problem *problem, const Generated *generated);
json_t *json_from_checkup(const Checkup *checkup);

/* A line of type "error". `subject_key` is "submission" or "problem". */
json_t *json_from_error(const char *subject_key, const char *subject, const char *message);

/* Any bytes as a string; NULL as "". */
json_t *json_from_text(const char *text);
json_t *json_from_texts(const GPtrArray *texts);

/* Whole numbers stay whole; NAN and INFINITY become null. */
json_t *json_from_number(double value);

/* An object with "schema" and "type". */
json_t *json_new_line(const char *type);

/* Each gives `value` as one line of ASCII; the second takes the reference. */
void json_append_line(GString *lines, const json_t *value);
void json_write_line(FILE *stream, json_t *value);
