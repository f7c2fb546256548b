/* What a Java source declares: its package, its public type, and the types that have a main. */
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

/* Adds the name of each top-level type, with its package. */
void java_add_top_types(GBytes *source, GStrvBuilder *names);
