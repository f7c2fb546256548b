/* Compiling a program in a box, or finding it in the cache. */
#pragma once

#include "language/compile/build_command.h"
#include "language/program.h"

typedef struct {
    const Language *language;
    const Bundle *files;
    const Bundle *included;   /* see source_lay_out_with */
    Libraries libraries;      /* borrowed. The jars among `included` are libraries too. */
    char *const *system_jars; /* absolute paths that boxes can read; may be NULL */
    const char *entry;
    const char *random_seed; /* see seed/random_seed.h; may be NULL */
    char *const *flags;      /* may be NULL */
    bool many_tests;         /* worth a slower build for a faster start */
    bool uncached;           /* the point is to see the compiler work */
    bool lenient;            /* C and C++ may be written as beginners do on Windows: see repair.h */
    Limits limits;
    guint64 data_bytes; /* room in the compiled program for arrays that have initial values */

    /* If set, it may change the files once they are laid out, and add to them. */
    void (*amend)(Source *source, const void *context);
    const void *amend_context;
} CompileRequest;

/* How it went, for a verdict. The texts are NULL until they are known. */
typedef struct {
    bool ok;
    bool cached;
    double wall_ms;
    char *toolchain;
    char *log;
} Compilation;

void compilation_clear(Compilation *compilation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compilation, compilation_clear)

/*
 * Fails with JUDGE_ERROR_SOURCE if the program is at fault, JUDGE_ERROR_INPUT if it is too large
 * or its language is not installed, and JUDGE_ERROR_SYSTEM otherwise.
 */
Program *compile_program(Box *box, const CompileRequest *request, Compilation *compilation,
                         GError **error);
