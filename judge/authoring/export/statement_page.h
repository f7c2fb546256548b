/* A statement as one HTML file that needs no other: with its pictures, maths and samples. */
#pragma once

#include "problem/statement/statement_html.h"

/* The problem must be prepared, and `document` must have HTML. */
char *statement_page_make(const Problem *problem, const StatementHtml *document, const char *title,
                          GError **error);
