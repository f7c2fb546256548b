/*
 * What judge.yaml says of a problem's input and result. The input check, the random generator, the
 * shrinker and each language's driver all follow from it. docs/descriptions.md gives the keys.
 */
#pragma once

#include "base/yaml/node.h"
#include "problem/description/value_type.h"

typedef struct {
    char *function;          /* NULL if submissions must be whole programs */
    GArray *parameters;      /* of Parameter; at least one */
    const ValueType *output; /* NULL if none is given; a function always has one */
} Description;

/* How a submission is to be taken. */
typedef enum { MODE_AUTO, MODE_PROGRAM, MODE_FUNCTION } Mode;

/* It has no parameter yet. */
Description *description_new(void);

/* Leaves `*description` alone if `settings` has none. Fails with the file and the line. */
bool description_read(const Node *settings, Description **description, GError **error);
void description_free(Description *description);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_free)

const Parameter *description_parameter(const Description *description, size_t index);
