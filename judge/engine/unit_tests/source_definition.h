/* A constant, helper, class or import in a suite's source, which could be taken out of it. */
#pragma once

#include "language/lexer/tokens.h"

typedef struct {
    TokenRange range;
    GPtrArray *names; /* of char; only code that has one of them can depend on it */
    bool is_shared;   /* code may use it without naming its file */
    bool opens_block; /* in Python, so something must stay in its place */

    /* For one of several items with commas between them: all those, and what goes with the last. */
    TokenRange list;
    TokenRange statement;
} SourceDefinition;

/* Of SourceDefinition. They may lie within each other. */
GArray *source_definitions_new(void);

/* Named by the token at `name`. The result is valid until the next call. */
SourceDefinition *source_definitions_add(GArray *definitions, const Tokens *tokens,
                                         TokenRange range, size_t name);

/* Adds the name after each comma, as in `int one = 1, two = 2;`. */
void source_definition_add_declarators(SourceDefinition *definition, const Tokens *tokens);

/* Adds each of the items in `list`, as in `a, b as c, d: e`. `statement` may be empty. */
void source_definitions_add_items(GArray *definitions, const Tokens *tokens, TokenRange list,
                                  TokenRange statement);

/* Adds a statement such as `cases.append(...)`, if it adds to what an earlier one defines. */
void source_definitions_add_growth(GArray *definitions, const Tokens *tokens, TokenRange statement);

/* The text without `removed`, which is of SourceDefinition. Other lines keep their numbers. */
GBytes *source_definitions_remove(const GPtrArray *removed, const Tokens *tokens);
