/* A test's input, one whitespace-separated token at a time. */
#pragma once

#include "base/error.h"

enum { TOKEN_MAX_NUMBER_CHARS = 63 };

typedef struct {
    const char *at;
    const char *end;
    size_t line;
    const char *token;
    size_t length;     /* of the token; 0 at the end of the input */
    bool in_container; /* the tokens are the items of an array or a grid */
} TokenReader;

/* It borrows `input`, and stands before the first token. */
TokenReader token_reader_start(GBytes *input);
void token_reader_next(TokenReader *reader);

/* The same, but a token that begins with a double quote runs to the closing one, on its line. */
void token_reader_next_quoted(TokenReader *reader);

bool token_reader_is(const TokenReader *reader, const char *word);

/* NAN unless the token is an integer. */
long double token_reader_integer(const TokenReader *reader);

/* Each fails with JUDGE_ERROR_INPUT: "line 2: `subject` must be `wanted`, not ...". */
bool token_reader_reject(const TokenReader *reader, const char *subject, const char *wanted,
                         GError **error);
bool token_reader_reject_value(const TokenReader *reader, const char *parameter_name,
                               const char *wanted, GError **error);

/* Fails if a token is left. */
bool token_reader_finish(TokenReader *reader, GError **error);
