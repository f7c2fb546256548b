/* The described function's signature, as a language writes it. */
#pragma once

#include "problem/description/description.h"

/* A language has a table of these, by TypeKind. In both, % stands for the element's type. */
typedef struct {
    const char *type;        /* "list[%]" */
    const char *empty_value; /* what starter code returns: "[]" */
} TypeSpelling;

char *signature_spell_type(const TypeSpelling *spellings, const ValueType *type);
char *signature_spell_empty_value(const TypeSpelling *spellings, const ValueType *type);

/* `name` is the parameter's, with a _ after it if some language has that keyword. */
typedef char *DeclareParameter(const Parameter *parameter, const char *name);

/* What `declare` gives for each parameter, with `separator` between them. */
char *signature_join_parameters(const Description *description, DeclareParameter *declare,
                                const char *separator);

/* What `define` gives for the function, or for each member of a class, with empty lines between. */
char *signature_join_members(const Description *description,
                             char *(*define)(const Description *member));

/* The described class, or for a function "Solution". */
const char *signature_class_name(const Description *description);

/* Those of the two comments whose kind of node the description uses. */
char *signature_note_nodes(const Description *description, const char *list, const char *tree);

/* Fails unless a function that takes from `least` to `most` parameters can take `wanted`. */
bool signature_check_count(size_t least, size_t most, size_t wanted, GError **error);

/* "parse_html_text" for "parseHTMLText". */
char *signature_in_snake_case(const char *name);

/* `name`, with a _ after it if it is one of `keywords`, which are each between spaces. */
char *signature_avoid_keywords(const char *name, const char *keywords);

/* Whether it is a constructor or a void method, which may be declared to return anything. */
bool signature_ignores_result(const Description *description);
