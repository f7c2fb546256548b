/* What each language does for a submission that is only a function. For this folder alone. */
#pragma once

#include "engine/function/shape.h"
#include "language/compile/source.h"

/* The described function, and the author's definition of it. */
typedef struct {
    const Description *description;
    const Outline *outline;
    const Definition *definition; /* NULL to add only the prelude, and see if the source parses */
    bool secluded;                /* C++: the author's names hide those of the library */
} Call;

typedef struct {
    const char *language_id;
    Syntax syntax;
    void (*outline)(Outline *outline);

    /* Fails with words that follow the function's name, such as "takes 2 parameters, not 1". */
    bool (*check)(const Call *call, GError **error);

    /* Adds the driver to a source whose definition has passed the check. */
    void (*drive)(const Call *call, Source *source);

    /* Whether, going by the compiler's log, a secluded call could succeed. May be NULL. */
    bool (*clashes)(const Call *call, const char *log);

    char *(*signature)(const Description *description);
    char *(*starter)(const Description *description);
    const char *starter_name;
} Dialect;

extern const Dialect C_DIALECT;
extern const Dialect CPP_DIALECT;
extern const Dialect JAVA_DIALECT;
extern const Dialect PYTHON_DIALECT;
extern const Dialect JAVASCRIPT_DIALECT;
extern const Dialect TYPESCRIPT_DIALECT;

/* NULL if the language has none. */
const Dialect *dialect_of(const Language *language);

/* Fails with `code`, naming the languages that have a dialect. */
bool dialect_refuse(const Language *language, JudgeError code, GError **error);

/* Around text that is put into a line of the author's, so that a log can be rid of it. */
#define INSERTED_OPEN "/*judge{*/"
#define INSERTED_CLOSE "/*}judge*/"

/* C++'s namespace for a secluded call. */
#define SECLUDED_NAMESPACE "judge_author"

/* Fails unless a function that takes from `least` to `most` parameters can take `wanted`. */
bool dialect_check_count(size_t least, size_t most, size_t wanted, GError **error);

/* Each parameter's type as a driver reads it, such as "int:1 string:0"; `big` may be NULL. */
char *dialect_list_types(const Description *description, const bool *big);

/* Makes `template`, with its {{placeholders}} filled in, the entry of `source`. */
void dialect_add_driver(const Call *call, Source *source, const char *file_name,
                        const char *template, const char *owner, const char *parameters);

/* Takes `text`. */
void dialect_put(Source *source, const char *file_name, GString *text);

/* `name` is the parameter's, with a _ after it if some language has that keyword. */
typedef char *Declare(const Parameter *parameter, const char *name);

/* What `declare` gives for each parameter, with `separator` between them. */
char *dialect_join_parameters(const Description *description, Declare *declare,
                              const char *separator);

/* In native_call.c: the statements that read the input, call a C or C++ function and print. */
char *native_call(const Call *call, bool is_cpp, GError **error);
