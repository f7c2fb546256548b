/* What each language implements so that a submission in it can be just a function. */
#pragma once

#include "language/compile/source.h"
#include "language/outline/outline.h"
#include "problem/description/description.h"

/* The described function, class or member of a class, and the author's definition of it. */
typedef struct FunctionCall {
    const Description *description;
    const Outline *outline;
    const Definition *definition; /* NULL to add only the prelude, and see if the source parses */
    bool in_namespace; /* C++: the source is in AUTHOR_NAMESPACE, so its names hide the library's */

    /*
     * For a class, one for each of the description's members. A constructor that the author has
     * left out has no definition. The class's own definition is that of one of its methods.
     */
    const struct FunctionCall *members;
} FunctionCall;

#define AUTHOR_NAMESPACE "judge_author"

/* Around text that is put into a line of the author's, so that it can be cut from a log. */
#define INSERTED_OPEN "/*judge{*/"
#define INSERTED_CLOSE "/*}judge*/"

typedef struct {
    const char *language_id;
    Syntax syntax;
    void (*outline)(Outline *outline);

    /*
     * What a constructor may be named, with spaces between the names and % for the class's. Letter
     * case and _ are ignored.
     */
    const char *constructor_names;
    bool prefixes_methods;    /* a method is a free function whose name begins with the class's */
    bool capitalises_methods; /* so a method that is spelt as described may be a helper */

    /*
     * Fails with words that follow the function's name, such as "takes 2 parameters, not 1". It is
     * asked about each member of a class, and not about the class. So is `signature`.
     */
    bool (*check)(const FunctionCall *call, GError **error);

    /* Adds the driver to a source whose definition has passed the check. */
    void (*add_driver)(const FunctionCall *call, Source *source);

    /* Whether, going by the compiler's log, `in_namespace` could help. May be NULL. */
    bool (*has_name_clash)(const FunctionCall *call, const char *log);

    char *(*signature)(const Description *description);
    char *(*starter)(const Description *description);
    const char *starter_name;
} FunctionLanguage;
