/* What one source defines, and whether it acts as a program, as far as its tokens tell. */
#pragma once

#include "language/lexer/tokens.h"

typedef struct {
    char *name;  /* empty for a module's nameless export */
    char *owner; /* its class or namespace as the runtime spells it, or NULL */
    bool in_class;
    size_t place; /* the token of its name */
    TokenRange parameters;
    TokenRange result; /* its type; empty if none is written */
    bool opaque;       /* it is the value of an expression, so its parameters do not show */
    bool is_static;    /* in Python only */
} Definition;

typedef struct {
    char *file_name;
    Tokens *tokens;
    GArray *definitions; /* of Definition: functions outside any other function */
    GHashTable *aliases; /* a name from typedef, using or #define -> the text it stands for */
    bool starts;         /* it has a main, or statements that run by themselves */
    bool calls;          /* a script's top level calls something, if only in an assignment */
    bool reads;          /* it seems to read standard input */
} Outline;

/* One parameter as it is written. */
typedef struct {
    TokenRange tokens; /* without a default value */
    bool optional;
} OutlineParameter;

/* With tokens only; one of those below fills in the rest. */
Outline *outline_new(const char *file_name, GBytes *content, Syntax syntax);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

void outline_c(Outline *outline); /* C and C++ */
void outline_java(Outline *outline);
void outline_python(Outline *outline);
void outline_javascript(Outline *outline); /* and TypeScript */
void outline_go(Outline *outline);
void outline_rust(Outline *outline);

/* Adds a definition named by the token at `place`. The result is valid until the next call. */
Definition *outline_add(Outline *outline, size_t place, const char *owner, bool in_class);
const Definition *outline_definition(const Outline *outline, size_t index);

/* NULL if there is none. A method of a C++ class may be called main as well, and is not it. */
const Definition *outline_find_main(const Outline *outline);

/* Of OutlineParameter. */
GArray *outline_parameters(const Outline *outline, const Definition *definition);

/* For a script: whether it defines nothing, and so can only be meant to do what it calls. */
bool outline_only_calls(const Outline *outline);
