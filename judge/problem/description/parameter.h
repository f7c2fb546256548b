/* One entry of judge.yaml's `input`: a name, a type, and the bounds of its values. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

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

/* An end of an interval that follows an earlier parameter, as in "len(nums) - 1". */
typedef struct {
    unsigned parameter; /* its place, from 1; 0 if the end is a plain number */
    bool is_length;
    long double offset;
    long double extreme; /* the farthest out that the end can then be */
} BoundLink;

typedef struct {
    BoundLink least;
    BoundLink most;
} IntervalLinks;

typedef enum {
    GRAPH_NONE,
    GRAPH_UNDIRECTED,
    GRAPH_CONNECTED,
    GRAPH_TREE,
    GRAPH_DIRECTED,
    GRAPH_ACYCLIC,
} GraphKind;

/* How a drawn value is laid out. Which apply to which type is in narrowing.c. */
typedef enum {
    SHAPE_ANY,
    SHAPE_RANDOM,
    SHAPE_ASCENDING,
    SHAPE_DESCENDING,
    SHAPE_BALANCED,
    SHAPE_LEFT_PATH,
    SHAPE_RIGHT_PATH,
    SHAPE_PATH,
    SHAPE_DEEP,
    SHAPE_STAR,
} ValueShape;

typedef struct {
    char *name;
    const ValueType *type;
    Interval length;      /* of an array; a grid's rows; a graph's edges */
    Interval columns;     /* of a grid */
    Interval range;       /* of each number; 0 to 1 for a bool; a graph's vertices */
    Interval word_length; /* of each string, or of each list or tree in an array */
    char *alphabet;       /* the characters of a string, each once */
    bool sorted;          /* the numbers never descend; in a tree, from left to right */
    bool distinct;
    GraphKind graph;  /* for a grid whose rows are edges */
    Interval weights; /* of those, if they have a third column */
    IntervalLinks length_links;
    IntervalLinks range_links;
    bool is_size;     /* a later parameter's length, or its vertices, follow this number */
    ValueShape shape; /* only in a narrowed description */
    const struct Description *class; /* whose methods the calls are to */
} Parameter;

static inline bool parameter_is_string(const Parameter *parameter)
{
    return parameter->type->kind == TYPE_STRING || parameter->type->kind == TYPE_TEXT;
}

/* An array or a list. */
static inline bool parameter_is_row(const Parameter *parameter)
{
    return parameter->type->kind == TYPE_ARRAY || parameter->type->kind == TYPE_LIST;
}

/* What the key "length" bounds. */
static inline Interval *parameter_lengths(Parameter *parameter)
{
    return parameter_is_string(parameter) ? &parameter->word_length : &parameter->length;
}

/* The most numbers that `distinct` applies to at once: in an array of lists, those of each. */
static inline long double parameter_most_distinct(const Parameter *parameter)
{
    bool holds_lists = parameter->type->element && parameter->type->element->element;
    return holds_lists ? parameter->word_length.most : parameter->length.most;
}

static inline bool parameter_has_room_for_distinct(const Parameter *parameter)
{
    long double choices = parameter->range.most - parameter->range.least + 1;
    return !parameter->distinct || choices >= parameter_most_distinct(parameter);
}

/* How many numbers each edge has. */
static inline size_t parameter_graph_columns(const Parameter *parameter)
{
    return (size_t)parameter->columns.most;
}

static inline bool parameter_has_weights(const Parameter *parameter)
{
    return parameter->graph != GRAPH_NONE && parameter_graph_columns(parameter) > 2;
}

/* What holds every number in it. */
static inline Interval parameter_all_numbers(const Parameter *parameter)
{
    if (!parameter_has_weights(parameter)) {
        return parameter->range;
    }
    return (Interval){fminl(parameter->range.least, parameter->weights.least),
                      fmaxl(parameter->range.most, parameter->weights.most)};
}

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
    item.graph = GRAPH_NONE;
    if (item.type->element) {
        item.length = parameter->word_length;
    }
    return item;
}
