/* Looks through a submission's sources for the described function or class, and for signs of a
 * program. */
#pragma once

#include "engine/function/function_language.h"

typedef struct {
    const FunctionLanguage *support; /* NULL if the language cannot have functions */
    GPtrArray *outlines;             /* of Outline, one for each source */
    bool is_program;

    /* With no definition if none fits; its outline is then the likeliest source. */
    FunctionCall call;
    char *failure;               /* why none fits, or NULL */
    const Description *expected; /* the function or member whose signature to show, or NULL */
    FunctionCall *members;       /* owned here, for `call` */
} FunctionLookup;

/* `description` has a function, and outlives the result. */
FunctionLookup *function_lookup_new(const Description *description, const Language *language,
                                    const Source *source);
void function_lookup_free(FunctionLookup *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FunctionLookup, function_lookup_free)
