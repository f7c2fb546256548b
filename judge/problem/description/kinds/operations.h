/*
 * What each kind of type implements, in a file of this folder. A container calls the operations of
 * its element type for its items. Each function is given the parameter that describes the value.
 */
#pragma once

#include "base/yaml/node.h"
#include "problem/description/input_value.h"
#include "problem/description/kinds/random_source.h"
#include "problem/description/kinds/token_reader.h"

/* A kind shrinks its value in place, asks about the whole input, and undoes what is not kept. */
typedef struct ShrinkState {
    bool (*is_kept)(struct ShrinkState *state);
    size_t tokens; /* of the whole input, as it was last kept */
    bool stopped;  /* nothing more will be kept */
} ShrinkState;

typedef struct ValueOperations {
    const char *name; /* in judge.yaml, where a container's follows that of its element */
    int dimensions;   /* 0 for a scalar */
    bool is_number;
    bool is_integer;

    /* Whether `key`, such as "range", may be given for `type` in judge.yaml. */
    bool (*takes_key)(const ValueType *type, const char *key);

    /* Sets the bounds of `type`, which is the parameter's or a part of it. */
    bool (*read_bounds)(const Node *entry, const ValueType *type, Parameter *parameter,
                        GError **error);

    /* How many numbers or characters a value holds, at the least and at the most. */
    Interval (*cell_bounds)(const Parameter *parameter);

    /* Reads and checks a value. `value` starts as zero, and must be cleared even on failure. */
    bool (*read)(const Parameter *parameter, TokenReader *reader, InputValue *value,
                 GError **error);
    bool (*is_valid)(const Parameter *parameter, const InputValue *value);

    /* As a test's input has it, without a final newline; and as source code would write it. */
    void (*print)(const Parameter *parameter, const InputValue *value, GString *text);
    void (*show)(const Parameter *parameter, const InputValue *value, GString *text);

    /* Draws `count` values. Scalars that are drawn together have one style. */
    void (*sample)(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count);

    /* The two phases of shrinking. A scalar has no items to remove, and leaves the first NULL. */
    void (*remove_items)(const Parameter *parameter, ShrinkState *state, InputValue *value);
    void (*simplify)(const Parameter *parameter, ShrinkState *state, InputValue *values,
                     size_t count);

    ValueSize (*measure)(const Parameter *parameter, const InputValue *value);
    InputValue (*scale)(const Parameter *parameter, const InputValue *value, ValueScale scale);

    InputValue (*copy)(const Parameter *parameter, const InputValue *value);
    void (*clear)(const Parameter *parameter, InputValue *value); /* NULL if it owns nothing */
} ValueOperations;

/* To a driver a graph is an int[][], so it has no type of its own. */
extern const ValueOperations GRAPH_OPERATIONS;

static inline const ValueOperations *operations_of(const Parameter *parameter)
{
    return parameter->graph != GRAPH_NONE ? &GRAPH_OPERATIONS : parameter->type->operations;
}

static inline void operations_clear(const Parameter *parameter, InputValue *value)
{
    if (operations_of(parameter)->clear) {
        operations_of(parameter)->clear(parameter, value);
    }
}
