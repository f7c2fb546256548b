/* A problem's statement or editorial, found in its package and made fit for a web page. */
#pragma once

#include "problem/problem.h"

/* Each text is UTF-8, or NULL if the package has no such thing. */
typedef struct {
    char *title;
    char *html;
    char *pdf;     /* the name of one of `files` */
    Bundle *files; /* those that it refers to, and no others */
} Writeup;

/* English is preferred. Each fails with JUDGE_ERROR_INPUT if a file cannot be read. */
Writeup *writeup_read_statement(const Problem *problem, GError **error);
Writeup *writeup_read_editorial(const Problem *problem, GError **error);

void writeup_free(Writeup *writeup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writeup, writeup_free)
