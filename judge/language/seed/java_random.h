/* Java's generators cannot be seeded from outside, so their uses are pointed at SeededRandom. */
#pragma once

#include "language/lexer/tokens.h"

/* Changes the Java sources among `files`. Their lines keep their numbers. */
void java_random_redirect(Bundle *files);

/* The first token of a use that cannot be redirected, or else the count of the tokens. */
size_t java_random_find_unfixed(const Tokens *tokens);
