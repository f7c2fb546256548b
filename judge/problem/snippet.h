/* A snippet: a few lines that a test runs with the author's code, in place of their program. */
#pragma once

#include <stdbool.h>

enum { MAX_SNIPPET_BYTES = 64 * 1024 };

typedef struct {
    char *code;          /* NULL for a test of any other kind */
    char *setup;         /* runs before it, and is never shown; may be NULL */
    bool is_shown;       /* an author may see it and its messages */
    bool counts_loading; /* a script's top level reads the test's input, and prints its output */
    bool may_exit;       /* the program may end before the snippet does, with status 0 */
} Snippet;

/* For all of a problem's snippets. */
typedef struct {
    /*
     * It is as if they and the author's code were one source: a script is the main program, Java's
     * imports are shared, and a snippet that does not compile fails the whole submission.
     */
    bool are_one_source;
    bool echo_input; /* Python's input() prints what it reads */
    char *prelude;   /* in C and C++, in place of the usual headers; may be NULL */
} SnippetRules;
