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
    TYPE_TEXT, /* a string that is written in quotes */
    TYPE_CHAR,
    TYPE_LIST,
    TYPE_TREE,
    TYPE_ROWS,  /* of any lengths; only a result */
    TYPE_VOID,  /* only a result */
    TYPE_CALLS, /* only the last parameter of a class */
    TYPE_KIND_COUNT,
} TypeKind;

/* A tree: `int[]` is an array whose element is an int. value_type.h makes them. */
typedef struct ValueType {
    TypeKind kind;
    const struct ValueOperations *operations; /* those of its kind; see kinds/operations.h */
    const struct ValueType *element;          /* NULL for a scalar; int for a list or a tree */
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
    Interval word_length; /* of each string, or of each list or tree in an array */
    char *alphabet;       /* the characters of a string, each once */
    bool sorted;          /* the numbers never descend; in a tree, from left to right */
    bool distinct;
    const struct Description *class; /* whose methods the calls are to */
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
    if (item.type->element) {
        item.length = parameter->word_length;
    }
    return item;
}
