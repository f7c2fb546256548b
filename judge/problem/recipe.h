/* How the judge makes a test's files. */
#pragma once

#include "base/pattern.h"

#include <stdbool.h>

/* Of each pattern of a recipe, in which a dot also matches a line's end. */
#define RECIPE_PATTERN_START "(?s)"

typedef struct {
    char *origin;    /* "generators.yaml:12", for messages */
    char *generator; /* the path of the program that prints the input, or NULL */
    GStrv parts;     /* or its files, where generators.yaml lists them */
    GStrv arguments;
    GBytes *input;  /* given outright. With neither, the input is the user's own file. */
    GBytes *answer; /* given outright, or NULL */
    char *solver;   /* the path of the program that prints the answer, or NULL */

    GStrv solver_parts;   /* the solver's files, if it has several */
    char *written_file;   /* where a generator of several tests leaves this one, or NULL */
    char *seed;           /* in decimal, as `arguments` have it; or NULL */
    unsigned attempts;    /* if more than 1, a generator that fails is tried with the next seeds */
    unsigned drawn_count; /* if not 0, the input is one of so many drawn from the description */
    unsigned drawn_number;
    bool keeps_answer; /* the answer is the user's own file */

    /* See description/narrowing.h. Either GStrv may be NULL. */
    GStrv bounds;                /* that the input must keep to */
    GPtrArray *includers_bounds; /* of GStrv: the same for each group that includes it */
    GStrv draw;                  /* how it is drawn from the description, with `seed` */

    /* Each may be NULL: what the generator reads, and what is put around what it prints. */
    GBytes *generator_input;
    GBytes *header;
    GBytes *footer;
    bool generator_answers; /* it prints the answer too, on standard error */

    /* Of Pattern: what its author expects to find in each file. Either may be NULL. */
    GPtrArray *input_patterns;
    GPtrArray *answer_patterns;
} Recipe;

/* One that makes nothing yet. `origin` is a format. */
Recipe *recipe_new(const char *origin, ...) G_GNUC_PRINTF(1, 2);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)

/* False where the input is the user's own file, and only the answer is to be made. */
bool recipe_makes_input(const Recipe *recipe);
