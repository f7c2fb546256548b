/*
 * What judge.yaml says of a problem's input and result. The input check, the random generator, the
 * shrinker and each language's driver all follow from it. docs/descriptions.md gives the keys.
 */
#pragma once

#include "base/yaml/node.h"

typedef enum { BASE_INT, BASE_LONG, BASE_DOUBLE, BASE_BOOL, BASE_STRING } Base;

typedef struct {
    Base base;
    int rank; /* 0 for one value, 1 for an array, 2 for a grid */
} Type;

/* Both ends are included. A long double holds every 64-bit integer exactly. */
typedef struct {
    long double least;
    long double most;
} Span;

typedef struct {
    char *name;
    Type type;
    Span length;      /* of an array, or of each side of a grid */
    Span range;       /* of each number; 0 to 1 for a bool */
    Span word_length; /* of each string */
    char *alphabet;   /* the characters of a string, each once */
    bool sorted;      /* an array never descends */
    bool distinct;
} Parameter;

typedef struct {
    char *function;     /* NULL if submissions must be whole programs */
    GArray *parameters; /* of Parameter; at least one */
    Type output;        /* only if there is a function */
} Description;

/* How a submission is to be taken. */
typedef enum { MODE_AUTO, MODE_PROGRAM, MODE_FUNCTION } Mode;

/* It has no parameter yet. */
Description *description_new(void);

/* Sets `*description` to NULL if `settings` has none. Fails with the file and the line. */
bool description_read(const Node *settings, Description **description, GError **error);
void description_free(Description *description);

const Parameter *description_parameter(const Description *description, size_t index);

/* "int", "long", "double", "bool" or "string". */
const char *description_base_name(Base base);

/* `description` may be NULL. */
void description_add_to_digest(const Description *description, GChecksum *digest);
