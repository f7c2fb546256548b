/* The one writer of YAML. A document is built as a tree of JSON values, which keeps its order. */
#pragma once

#include "base/yaml/node.h"

#include <jansson.h>

/* Text is quoted wherever a reader could take it for a number, a date or a flag. */
GBytes *yaml_writer_emit(json_t *document);

/* Each returns a new reference. */
json_t *yaml_writer_number(double number);     /* whole numbers without a point */
json_t *yaml_writer_words(char *const *words); /* NULL has none */
json_t *yaml_writer_node(const Node *node);    /* every scalar as text; NULL for NULL */
