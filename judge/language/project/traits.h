/* What one source seems to do, going by its name and its tokens. */
#pragma once

#include "language/languages.h"
#include "language/outline/outline.h"

typedef struct {
    bool is_blank;        /* it holds nothing but comments */
    bool starts;          /* it has a main, or statements that run by themselves */
    bool has_main;        /* or, in a script, a part that runs only if the file is not imported */
    bool calls;           /* a script's top level calls something, if only in an assignment */
    bool reads;           /* it may read input, files or arguments; in doubt, it does */
    bool greets;          /* it is short, says hello and reads nothing, like an editor's template */
    bool does_nothing;    /* it calls nothing but main */
    bool seems_test;      /* of the program, or a part of its build */
    bool may_be_misnamed; /* it seems a test by its name, but reads as a program does */
    bool is_surely_test;
    bool is_in_test_folder;
} SourceTraits;

/* With all that the outline of its syntax tells. */
Outline *traits_outline(const BundleFile *file);

/* `language` is NULL for a header. */
SourceTraits traits_read(const Outline *outline, const Language *language);

/* Whether a program in this syntax starts at a function, and not at the top of a file. */
bool traits_needs_main(Syntax syntax);
