/* A submission's tokens, with what a disguise changes most easily taken out of them. */
#pragma once

#include "grading/similarity/symbol.h"
#include "language/languages.h"
#include "language/lexer/tokens.h"

typedef struct {
    unsigned file;   /* an index in the bundle */
    Syntax syntax;   /* SYNTAX_C also for Java, and for whatever has no rules of its own here */
    GArray *symbols; /* of Symbol */
} SourceSymbols;

/* Of SourceSymbols: the sources and headers in `language`, as far as their first mebibyte. */
GArray *source_symbols_read(const Bundle *files, const Language *language);
