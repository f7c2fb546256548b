/* A type as it is written in C, C++, Java or TypeScript, and whether it fits a described one. */
#pragma once

#include "language/outline/outline.h"
#include "problem/description/description.h"

typedef enum {
    DECLARED_UNKNOWN,
    DECLARED_VOID,
    DECLARED_SIGNED,
    DECLARED_UNSIGNED,
    DECLARED_REAL,
    DECLARED_NUMBER, /* JavaScript's, which serves for whole numbers too */
    DECLARED_BIGINT,
    DECLARED_BOOL,
    DECLARED_CHARACTER,
    DECLARED_STRING,
    DECLARED_LIST_NODE,
    DECLARED_TREE_NODE,
} DeclaredKind;

typedef struct {
    const char *spelling;
    DeclaredKind kind;
    int bits;
} DeclaredScalar;

typedef struct {
    DeclaredScalar scalar; /* DECLARED_UNKNOWN if any part of the type is */
    int dimensions;        /* of containers, pointers and brackets together */
    int containers;        /* such as vector<…> or List<…> */
    int brackets;
    int ampersands;
} DeclaredType;

/* A parameter's name among the tokens, and words such as `const`, are ignored. */
DeclaredType declared_type_read(const Outline *outline, TokenRange range);

bool declared_type_is_integer(DeclaredType declared);

/* Whether it is an array or a grid of `char`, for strings that are all of one character. */
bool declared_type_takes_characters(DeclaredType declared, const Parameter *parameter);

/* Each fails with JUDGE_ERROR_SOURCE and the reason. `written` is what `declared` was read from. */
bool declared_type_check_parameter(const Outline *outline, TokenRange written,
                                   DeclaredType declared, const Parameter *parameter,
                                   GError **error);
bool declared_type_check_result(DeclaredType declared, const ValueType *type, GError **error);
