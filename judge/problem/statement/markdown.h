/* Markdown that others wrote, as HTML that is safe to put in a page. */
#pragma once

#include "problem/statement/pictures.h"

/*
 * Raw HTML is shown as text, but for comments, and maths becomes <x-equation>. A link or an image
 * is kept if it is http, https or mailto, or names one of `files`. `markdown` must be UTF-8. One
 * that would make a vast page is shown as it is written. Also reads what markdown_write.h adds to
 * Markdown.
 */
char *markdown_to_html(const char *markdown, StatementFiles *files);

/* Without those additions, for another system. */
char *markdown_without_additions(const char *markdown);
