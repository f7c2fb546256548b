/* A type as it is written in C, C++, Java or TypeScript, and whether it fits a described one. */
#pragma once

#include "language/project/outline.h"
#include "problem/description/description.h"

typedef enum {
    KIND_UNKNOWN,
    KIND_VOID,
    KIND_SIGNED,
    KIND_UNSIGNED,
    KIND_REAL,
    KIND_NUMBER, /* JavaScript's, which serves for whole numbers too */
    KIND_BIGINT,
    KIND_BOOL,
    KIND_CHARACTER,
    KIND_STRING,
} Kind;

typedef struct {
    const char *spelling;
    Kind kind;
    int bits;
} Scalar;

typedef struct {
    Scalar scalar;  /* KIND_UNKNOWN if any part of the type is */
    int rank;       /* of containers, pointers and brackets together */
    int containers; /* such as vector<…> or List<…> */
    int brackets;
    int ampersands;
} Shape;

/* A name among the tokens, and words such as `const`, are passed over. */
Shape shape_read(const Outline *outline, Stretch stretch);

bool shape_is_whole(Shape shape);

/* Whether it is an array or a grid of `char`, for strings that are all of one character. */
bool shape_takes_characters(Shape shape, const Parameter *parameter);

/* Each fails with JUDGE_ERROR_SOURCE and the reason. `written` is what `shape` was read from. */
bool shape_check_parameter(const Outline *outline, Stretch written, Shape shape,
                           const Parameter *parameter, GError **error);
bool shape_check_result(Shape shape, Type type, GError **error);

/* `scalar` within `rank` pairs of `before` and `after`, such as "List[" and "]". */
char *shape_nest(const char *scalar, int rank, const char *before, const char *after);
