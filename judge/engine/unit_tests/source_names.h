/* What a source in Java or Python defines, and which names it mentions. */
#pragma once

#include "language/lexer/tokens.h"

/* An empty set of names, which owns them. */
GHashTable *source_names_new(void);

/* Adds each word of the file's code. */
void source_names_add_mentioned(const BundleFile *file, GHashTable *names);

/* Adds the types, or in Python the functions and classes, at the file's top level. */
void source_names_add_defined(const BundleFile *file, GHashTable *names);
