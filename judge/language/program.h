/* A compiled program, ready to run in any box. It is never changed, so threads may share it. */
#pragma once

#include "box/box.h"
#include "language/compile/source.h"
#include "language/libraries.h"

/* What became of one snippet with an author's code. */
typedef struct {
    const struct Program *program; /* that runs it; NULL if it does not compile */
    char *rejection;               /* what the compiler then said of it */
} CompiledSnippet;

typedef struct Program {
    char *id; /* a digest of all that went into it */
    const Language *language;
    Source *source;
    Bundle *files;      /* the sources, and what the compiler made of them */
    Bundle *data_files; /* the other files, which it finds in its working folder */
    char *entry;
    GStrv flags;
    SearchPaths search_paths; /* of its libraries, which are among `files` */
    char *seed_variable;      /* for its environment, if its seed is fixed; borrowed */
    char *missing_return;     /* "sum.cpp:12" if a function may end there with no value; or NULL */
    Bundle *authors_files;    /* of a submission, as its logs call them; otherwise NULL */
    bool has_large_library;   /* which may try calls that its author knows nothing of */
    ForkPlan *fork_plan;      /* NULL if each run is a fresh process */

    /* The same submission, built with a problem's unit tests. Either may be NULL. */
    struct Program *whole_suite;
    struct Program *shown_suite; /* without the secret tests */

    /* The same with a problem's snippets. Both are NULL if it has none. */
    GArray *snippets;            /* of CompiledSnippet, by the test's index */
    GPtrArray *snippet_programs; /* of Program: those that they point to */
} Program;

void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/*
 * As box_run and box_start, with the program's part of `run` filled in. A `command` and an
 * `environment` in `run` are added to the program's own; the files of run_files.h replace its own.
 */
bool program_run(const Program *program, Box *box, BoxRun run, BoxResult *result, GError **error);
bool program_start(const Program *program, Box *box, BoxRun run, GError **error);

/* `log` with the lone source called by its author's name for it, and notebooks' cells named. */
char *program_rename_in(const Source *source, const char *log);

/* Whether a run that failed did so because the runtime or the kernel refused it memory. */
bool program_ran_out_of_memory(const Program *program, const BoxResult *result);
