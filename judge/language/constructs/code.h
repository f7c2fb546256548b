/* A program's sources as tokens, with the function or class that each token is in. */
#pragma once

#include "language/lexer/tokens.h"

/* Tokens cannot always tell. A ban counts only sure uses, and a requirement any possible one. */
typedef enum { CERTAINTY_SURE, CERTAINTY_POSSIBLE } Certainty;

typedef struct CodeScope {
    const struct CodeScope *parent; /* NULL at the top of a file */
    size_t name;                    /* a token */
    TokenRange parameters;
    TokenRange body;
    bool is_class;
    bool is_method;
} CodeScope;

typedef struct {
    const BundleFile *source; /* borrowed */
    Syntax syntax;
    Tokens *tokens;             /* with the code in macros and in f-strings: see inner_code.h */
    GPtrArray *scopes;          /* of CodeScope, each before those in it */
    const CodeScope **scope_of; /* for each token, the innermost one, or NULL */
} CodeFile;

/* Of CodeFile. */
typedef GPtrArray Code;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, g_ptr_array_unref)

typedef struct {
    const CodeFile *file;
    size_t token;
} CodePlace;

void code_add_place(GArray *places, const CodeFile *file, size_t token);

bool code_is_keyword(const CodeFile *file, size_t index);

/* Whether it follows a dot, an arrow or two colons. */
bool code_is_member(const CodeFile *file, size_t index);

bool code_is_call(const CodeFile *file, size_t index);

/* Whether `name` is the stem of one of the files. */
bool code_has_module(const Code *code, const char *name);
