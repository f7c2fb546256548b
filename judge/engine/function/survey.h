/* Looks through a submission's sources for the described function, and for signs of a program. */
#pragma once

#include "engine/function/dialect.h"

typedef struct {
    const Dialect *dialect; /* NULL if the language has none */
    GPtrArray *outlines;    /* of Outline, one for each source */
    bool is_program;

    /* With no definition if none fits; its outline is then the likeliest source. */
    Call call;
    char *fault; /* why none fits, or NULL */
} Survey;

/* `description` has a function, and outlives the survey. */
Survey *survey_new(const Description *description, const Language *language, const Source *source);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)
