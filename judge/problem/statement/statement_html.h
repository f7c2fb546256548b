/* A problem's statement or editorial, found in its package and made fit for a web page. */
#pragma once

#include "problem/problem.h"
#include "problem/statement/pictures.h"

/* Each text is UTF-8, or NULL if the package has no such thing. */
typedef struct {
    char *title;
    char *markdown; /* what the HTML was made of; NULL if that shows the pages of the PDF */
    char *html;
    char *pdf;         /* the name of one of `files` */
    Bundle *files;     /* those that it refers to, and no others */
    GPtrArray *losses; /* of text: a message for each thing that the HTML lacks */
} StatementHtml;

/*
 * English is preferred. `renderer` may be NULL (see pictures.h). Each fails with JUDGE_ERROR_INPUT
 * if a file cannot be read.
 */
StatementHtml *statement_html_read(const Problem *problem, const PictureRenderer *renderer,
                                   GError **error);
StatementHtml *statement_html_read_editorial(const Problem *problem,
                                             const PictureRenderer *renderer, GError **error);

void statement_html_warn_of_losses(const StatementHtml *document, Problem *problem);

/* The problem's stated name, or else the statement's title, or else its folder's name. */
char *statement_html_choose_title(const Problem *problem, const StatementHtml *statement);

void statement_html_free(StatementHtml *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StatementHtml, statement_html_free)
