/* The value of one parameter, as a tree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/*
 * It does not record its type, which is passed beside it, so an item of an array takes 16 bytes.
 * It owns its string or its items.
 */
typedef union InputValue {
    /* First, since {0} sets only the first member, and this one leaves no byte out. */
    struct {
        union InputValue *items; /* row by row */
        guint32 rows;            /* 1 for an array */
        guint32 columns;
    };
    long double number; /* 0 or 1 for a bool */
    char *string;       /* a GRefString */
    struct {
        union InputValue *arguments; /* of a call */
        guint32 member;              /* its method's index in the class */
    };
} InputValue;

typedef struct {
    size_t tokens;         /* that it prints as */
    size_t longest_string; /* in characters */

    /* The rest is zero for a number, which has no length. */
    size_t length;       /* for a grid, that of its longer side */
    size_t least_length; /* that its parameter allows */
    size_t cells;        /* its items, or a string's characters */
    const char *label;   /* what `cells` is called before a parameter's name: "length of" */
} ValueSize;

/* How to make a smaller value that resembles a given one. Each share is from 0 to 1. */
typedef struct {
    double length_share;
    double number_share; /* by which integers are multiplied */
    bool evenly;         /* items are taken at even steps, instead of from the start */
} ValueScale;
