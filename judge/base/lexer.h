/*
 * A source as tokens, without white space, comments and #include lines. It knows just enough of
 * each language to tell code from text, takes linear time, and never fails.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { TOKEN_WORD, TOKEN_NUMBER, TOKEN_TEXT, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind;
    const char *start; /* in the source */
    size_t length;
    unsigned line;
} Token;

/* Of Token. The file's name says whether comments are Python's or C's. */
GArray *lexer_split(const char *file_name, GBytes *source);

bool token_is(const Token *token, const char *text);
