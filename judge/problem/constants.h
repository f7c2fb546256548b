/* The `constants` of a 2025-09 package, which its programs and settings write as {{name}}. */
#pragma once

#include "base/bundle.h"
#include "base/yaml/node.h"

/* From "name" and "name.variant" to the value. NULL if `map` is NULL or empty. */
GHashTable *constants_read(const Node *map);

/* Each returns a new reference. `constants` may be NULL. Unknown names stay as they are. */
GBytes *constants_fill(GHashTable *constants, GBytes *content);
Bundle *constants_fill_bundle(GHashTable *constants, const Bundle *files);
