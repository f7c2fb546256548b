/*
 * The lexer: a source cut into words, literals, punctuation and directives, without its comments.
 * It takes one pass whatever the text, and never fails: what is malformed is left for the compiler
 * to find. In C and C++, blocks under "#if 0", "#ifdef LOCAL" and "#ifndef ONLINE_JUDGE" are left
 * out too. Whatever looks into a program's text should start from here.
 */
#pragma once

#include "base/bundle.h"

typedef enum {
    SYNTAX_C,
    SYNTAX_JAVA,
    SYNTAX_PYTHON,
    SYNTAX_JAVASCRIPT,
    SYNTAX_RUST,
    SYNTAX_GO,
    SYNTAX_UNKNOWN, /* read as C is */
} Syntax;

typedef enum {
    TOKEN_NONE,
    TOKEN_WORD,
    TOKEN_LITERAL,
    TOKEN_PUNCTUATION,
    TOKEN_DIRECTIVE
} TokenKind;

typedef struct {
    guint32 offset;
    guint32 length;
    guint32 line; /* from 1 */
    guint32 last; /* the bracket that closes this one, if it opens any; otherwise itself */
    guint8 kind;  /* a TokenKind */
    bool opens_line;
    bool ends_skipped_block; /* the #else or #endif of an #if that was left out with its block */
} Token;

typedef struct {
    char *text;
    GArray *list; /* of Token */
    size_t count;
    bool balanced; /* each bracket is closed by its own kind */
} Tokens;

/* The tokens from `first` up to, and without, `end`. */
typedef struct {
    size_t first;
    size_t end;
} TokenRange;

/* By the file's extension. */
Syntax tokens_syntax_of(const char *file_name);

Tokens *tokens_read(const char *text, size_t size, Syntax syntax);

/* The same for a source as an editor saved it. The offsets are those of the cleaned text. */
Tokens *tokens_read_saved(GBytes *content, Syntax syntax);

/*
 * Only the first token of a C or C++ source. There is none if a compiler might not agree that it
 * is the first: when anything but spaces, tabs, line feeds and comments is before it, or a
 * backslash, a trigraph or a lone CR could end one of those comments elsewhere.
 */
Tokens *tokens_read_first(const char *text, size_t size);

/* The words after the # of the directive at `index`; NULL for any other token. */
Tokens *tokens_read_directive(const Tokens *tokens, size_t index);

void tokens_free(Tokens *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tokens, tokens_free)

/* In all of these, an index before the start or past the end is an empty TOKEN_NONE. */
Token tokens_at(const Tokens *tokens, size_t index);
bool tokens_is_word(const Tokens *tokens, size_t index);
char *tokens_text(const Tokens *tokens, size_t index);
unsigned tokens_line(const Tokens *tokens, size_t index);

/* How many bytes are before the token on its line. */
size_t tokens_column(const Tokens *tokens, size_t index);

/* A string or character without its first and last quote, escapes and all; otherwise NULL. */
char *tokens_string(const Tokens *tokens, size_t index);

/* Whether the token is one of `choices`, which have a space between them. */
bool tokens_is(const Tokens *tokens, size_t index, const char *choices);

/* Whether the tokens at two indexes have the same text. */
bool tokens_are_same(const Tokens *tokens, size_t one, size_t other);

/* The index after the token and, if it opens a bracket, after all that is in it. */
size_t tokens_after(const Tokens *tokens, size_t index);

/* What is between the bracket at `index` and its partner. */
TokenRange tokens_inside(const Tokens *tokens, size_t index);

/* The first of `choices` in the range and outside its brackets, or else the range's end. */
size_t tokens_find(const Tokens *tokens, TokenRange range, const char *choices);

/* Whether one of `choices` is a token anywhere, or part of a directive. */
bool tokens_mention(const Tokens *tokens, const char *choices);

/* Whether two sources differ in nothing but comments and spacing. */
bool tokens_equal(const Tokens *one, const Tokens *other);

/* The source's text of the range, as written. */
char *tokens_quote(const Tokens *tokens, TokenRange range);

/*
 * The code alone, for a pattern to be matched against: without comments, with nothing between the
 * quotes of a string, and with one space or line end for each run of them. A "#!" line is kept.
 */
char *tokens_code(const Tokens *tokens);
