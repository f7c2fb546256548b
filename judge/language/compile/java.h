/* What Java needs besides a table entry: file names that fit the source, and the main class. */
#pragma once

#include "language/lexer/tokens.h"

/* Whether the token is the name in the declaration of a type. */
bool java_declares_type(const Tokens *tokens, size_t index);

/* The name of the source's public top-level type, or NULL if it has none. */
char *java_public_type(GBytes *source);

/* "org/example/", or "" for a source without a package. */
char *java_package_folder(GBytes *source);

/* The source's types that have a main method, as "Outer" or "Outer$Inner". */
GStrv java_main_types(GBytes *source);

/*
 * The class to run, with its package, among the compiled `classes`: the one with a main method.
 * Of several, the first in `preferred` (NULL-terminated, simple names) wins. Fails with
 * JUDGE_ERROR_SOURCE if there is none, and JUDGE_ERROR_INPUT if none of several is preferred.
 */
char *java_main_class(const Bundle *classes, const char *const *preferred, GError **error);
