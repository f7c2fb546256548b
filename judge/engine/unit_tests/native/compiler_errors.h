/* The errors in what GCC, Clang or their linkers say. */
#pragma once

#include "base/bundle.h"

typedef struct {
    const char *file; /* borrowed from the files that were asked about */
    unsigned line;
} ErrorPlace;

typedef struct {
    char *message;  /* with its file and line */
    char *name;     /* of what is missing or does not fit; may be empty */
    GArray *places; /* of ErrorPlace: from the code that set it off, inwards to the error itself */
} CompilerError;

/* Of CompilerError. Only places in `files` are listed. */
GPtrArray *compiler_errors_read(const char *log, const Bundle *files);

/* The symbols, each once, that a linker which does not demangle says are undefined. */
GStrv compiler_errors_undefined(const char *log);

/* The same for those that are defined twice. */
GStrv compiler_errors_duplicates(const char *log);

/* What a programmer calls a symbol: "pop" for the method Stack::pop(). */
char *compiler_errors_name_of(const char *symbol);
