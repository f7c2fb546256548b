/* What the preprocessor directives of C and C++ say. Each result is NULL for any other token. */
#pragma once

#include "language/lexer/tokens.h"

/* "util/list.h" for #include "util/list.h". */
char *directive_quoted_include(const Tokens *tokens, size_t index);

/* "sys/stat.h" for #include <sys/stat.h>. */
char *directive_system_include(const Tokens *tokens, size_t index);

/* "MAX" for #define MAX(a, b) ... */
char *directive_defined_macro(const Tokens *tokens, size_t index);

/*
 * Whether every compiler would read an #include of `header` before anything else in the source.
 * In any doubt it is false: see tokens_read_first.
 */
bool directive_source_begins_with_include(GBytes *source, const char *header);
