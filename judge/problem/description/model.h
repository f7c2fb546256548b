/* What a description holds. description.h reads one, and answers questions about it. */
#pragma once

#include "problem/description/parameter.h"

#include <glib.h>

/* Of a whole program's input, of a function, of a class, or of one member of a class. */
typedef struct Description {
    char *function;          /* or the class; NULL if submissions must be whole programs */
    GArray *parameters;      /* of Parameter; a class has its constructor's, and then the calls */
    const ValueType *output; /* NULL if none is given; void for a class and for its constructor */
    unsigned changed;        /* the parameter that is a void function's result */

    GPtrArray *members; /* of Description: a class's constructor, then its methods; or NULL */

    /* The rest is for a member. */
    const struct Description *owner;
    bool is_constructor;
    unsigned adds; /* these three count the items that the object holds */
    unsigned removes;
    unsigned needs; /* at least `removes` */
} Description;

enum { FIRST_METHOD = 1 };

static inline const Parameter *description_parameter(const Description *description, size_t index)
{
    return &g_array_index(description->parameters, Parameter, index);
}

static inline const Description *description_member(const Description *description, size_t index)
{
    return description->members->pdata[index];
}
