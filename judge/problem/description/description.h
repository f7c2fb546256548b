/*
 * What judge.yaml says of a problem's input and result. The input check, the random generator, the
 * shrinker and each language's driver all follow from it. docs/descriptions.md gives the keys.
 */
#pragma once

#include "problem/description/model.h"
#include "problem/description/value_type.h"

/* How a submission is to be taken. */
typedef enum { MODE_AUTO, MODE_PROGRAM, MODE_FUNCTION } Mode;

/* It has no parameter yet. */
Description *description_new(void);
void description_free(Description *description);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_free)

/* Makes `description` a class, whose last parameter is its calls, and gives it its constructor. */
void description_add_constructor(Description *description);

/* The class owns the result, which has no parameter yet. */
Description *description_add_method(Description *description);

/* What a function's driver prints: the output, or for a void function the changed parameter. */
const ValueType *description_result(const Description *description);

/* Whether a parameter or a result, of a method too, is of `kind` or holds items of it. */
bool description_uses(const Description *description, TypeKind kind);

/* The same for results alone. */
bool description_returns(const Description *description, TypeKind kind);

/* Whether it has only numbers, bools and unquoted strings, alone or in arrays and grids. */
bool description_is_basic(const Description *description);
