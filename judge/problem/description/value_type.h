/* Types as judge.yaml writes them. There is one ValueType for each, and it is never freed. */
#pragma once

#include "problem/description/parameter.h"

/* What value_type_parse accepts, for messages. */
#define VALUE_TYPE_CHOICES                                                                     \
    "int, long, double, bool, char, string or text, alone or with [] or [][], or ListNode or " \
    "TreeNode"

/* In any letter case. NULL if `text` is NULL or names no type. */
const ValueType *value_type_parse(const char *text);

/* Such as "int[]", which value_type_parse reads back. NULL if `type` is NULL. */
const char *value_type_text(const ValueType *type);

/* The type without its brackets: int for `int[][]` and for `int`, ListNode for `ListNode[]`. */
const ValueType *value_type_scalar(const ValueType *type);

/* How many indices it takes to reach a scalar: 1 in an array, 2 in a grid. */
int value_type_dimensions(const ValueType *type);

/* The same with text in place of string. NULL gives NULL. */
const ValueType *value_type_quoted(const ValueType *type);

/* Each is false for an array of them. A double is a number, and a bool is not. */
bool value_type_is_number(const ValueType *type);
bool value_type_is_integer(const ValueType *type);
