/* Looks through a submission's outlines for the constructor and the methods of the described class.
 */
#pragma once

#include "engine/function/function_language.h"

/* The caller owns `members` and `failure`. */
typedef struct {
    bool has_class;
    FunctionCall call; /* with no definition unless every member fits */
    FunctionCall *members;
    char *failure;               /* why the class does not fit, or NULL */
    const Description *expected; /* the member that `failure` is about, or NULL */
} ClassLookup;

/* `outlines` has at least one Outline. `given_name`, unless it is NULL, is shown for its file. */
ClassLookup class_lookup(const Description *class, const FunctionLanguage *support,
                         const GPtrArray *outlines, const char *given_name);
