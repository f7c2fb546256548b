/* From a submission's path to its program: its files, its language, and what the problem adds. */
#pragma once

#include "engine/engine_types.h"
#include "engine/verdict.h"

typedef struct {
    const Bundle *given; /* if set, submission_read takes these in place of what is at the path */
    bool is_solver;      /* it may be in any language */
    Bundle *files;
    const char *entry; /* if it is one of the problem's own, and the package names one */
    const Language *language;
    const Example *pypy_example; /* if it is one of a package's own that count on PyPy (pypy.h) */
    Mode mode;
    char *const *extra_flags; /* for the compiler, after the problem's; borrowed, and may be NULL */
} Submission;

void submission_clear(Submission *submission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Submission, submission_clear)

/* With a NULL `language` it goes by the files. Fails with JUDGE_ERROR_INPUT. */
bool submission_read(Submission *submission, const Engine *engine, const Problem *problem,
                     const char *path, const Language *language, GError **error);

/*
 * Compiles it in the verdict's language, with a driver if it is only a function. Sets the verdict's
 * mode, its compilation and, for a driver from include/ or a sanitized build, its limits. Fails as
 * compile_program does.
 */
Program *submission_build(const Submission *submission, Engine *engine, WorkerBoxes *boxes,
                          Verdict *verdict, GError **error);

/* The same for the problem's own solver, which may be in any language and is never sanitized. */
Program *submission_compile(const Submission *submission, Engine *engine, WorkerBoxes *boxes,
                            Verdict *verdict, GError **error);
