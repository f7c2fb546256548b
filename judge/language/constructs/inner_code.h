/* The code that the lexer leaves inside one token: in f-strings, templates and macros. */
#pragma once

#include "language/lexer/tokens.h"

/*
 * The tokens of `source` with that code written out on its own lines. f"a {b}" becomes 0+((b),),
 * and
 * "#define A b" becomes "void A; { b ;}", with nothing in the braces if A is never used.
 */
Tokens *inner_code_read(GBytes *source, Syntax syntax);
