/* One run of the compiler for a suite in C or C++: to make an object file, or to link them. */
#pragma once

#include "language/compile/compile.h"

typedef struct {
    const Language *language;
    const Bundle *files; /* all that it may read */
    GStrv arguments;     /* in place of the language's {sources} */
    GStrv flags;
    Limits limits;
    const char *installed;    /* a header of the system's that the result depends on; may be NULL */
    const char *first_header; /* is read before the source; may be NULL */
    const Bundle *first_header_files; /* all of `files` that it reads */
} NativeStep;

void native_step_clear(NativeStep *step);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NativeStep, native_step_clear)

/* A digest of all that decides its result. */
char *native_step_key(const NativeStep *step);

/* What the compiler made. Sets `log` to all that it said, and fails as build_command_run does. */
GBytes *native_step_run(const NativeStep *step, Box *box, char **log, GError **error);

/* What was stored under `key`, or NULL. */
GBytes *native_step_recall(const char *key, char **note);
void native_step_remember(const char *key, GBytes *made, const char *note);
