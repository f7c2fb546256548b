/* One entry of judge.yaml's `input`: a name, a type, and the bounds of its values. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef enum {
    TYPE_INT,
    TYPE_LONG,
    TYPE_DOUBLE,
    TYPE_BOOL,
    TYPE_STRING,
    TYPE_ARRAY,
    TYPE_GRID, /* rows of equal length */
    TYPE_KIND_COUNT,
} TypeKind;

/* A tree: `int[]` is an array whose element is an int. value_type.h makes them. */
typedef struct ValueType {
    TypeKind kind;
    const struct ValueOperations *operations; /* those of its kind; see kinds/operations.h */
    const struct ValueType *element;          /* NULL for a scalar */
    const char *text;
} ValueType;

/* Both ends are included. A long double holds every 64-bit integer exactly. */
typedef struct {
    long double least;
    long double most;
} Interval;

typedef struct {
    char *name;
    const ValueType *type;
    Interval length;      /* of an array, or of each side of a grid */
    Interval range;       /* of each number; 0 to 1 for a bool */
    Interval word_length; /* of each string */
    char *alphabet;       /* the characters of a string, each once */
    bool sorted;          /* an array never descends */
    bool distinct;
} Parameter;

/* False for NAN. */
static inline bool interval_contains(Interval interval, long double number)
{
    return number >= interval.least && number <= interval.most;
}

/* The number in `interval` that is nearest to `number`. */
static inline long double interval_clamp(Interval interval, long double number)
{
    return fminl(fmaxl(number, interval.least), interval.most);
}

/* What describes each item of an array or a grid. It borrows from `parameter`. */
static inline Parameter parameter_of_items(const Parameter *parameter)
{
    Parameter item = *parameter;
    item.type = parameter->type->element;
    return item;
}
