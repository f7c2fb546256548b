/* Where a program gives a name a meaning of its own. In any doubt, a token counts as doing so. */
#pragma once

#include "language/constructs/code.h"

typedef enum {
    BINDING_NONE,
    BINDING_VALUE,    /* a variable that cannot be what a call of that name means */
    BINDING_VARIABLE, /* one that can, within its function */
    BINDING_FUNCTION, /* or a class */
    BINDING_METHOD,
} Binding;

/* A Binding for each token. */
guint8 *bindings_read(const CodeFile *file);
