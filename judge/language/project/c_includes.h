/* Which files of a C or C++ program are read through `#include "NAME"`. */
#pragma once

#include "language/lexer/tokens.h"

/* The name, without its folders, that the token includes; NULL if it is no such directive. */
char *c_includes_read(const Tokens *tokens, size_t index);

/* The names, without their folders, that any of `files` includes, as a set. */
GHashTable *c_includes_list(const Bundle *files);

/* The same without those that are only included under an #if, other than a header's guard. */
GHashTable *c_includes_list_certain(const Bundle *files);

/* Whether such a set has the file `name`, in whatever folder. */
bool c_includes_has(GHashTable *names, const char *name);

bool c_includes_is_header(const char *name);
