/*
 * Where in a document a piece of LaTeX stands, and converting the pieces that are nested in it. A
 * `take` moves `*cursor` past what it converts, and Markdown is appended to `out`.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Passed by value, so what is set for a part of the text ends with that part. */
typedef struct LatexContext {
    /* Converts running text, which a command's argument or an environment's body is again. */
    void (*convert)(struct LatexContext context, const char *text, GString *out);
    char **title;
    GArray *losses; /* may be NULL */
    int depth;
    double line_share; /* the width of the box that the text is in, as a share of the page's */
    bool is_plain;     /* for code and titles: no Markdown, only the text */
    bool in_table;
} LatexContext;

/* As the context's `convert`, into a new string. */
char *latex_context_convert(LatexContext context, const char *text);

/* `latex` between two of `mark`. `next` is the character that will follow. */
void latex_context_write_styled(LatexContext context, const char *mark, const char *latex,
                                char next, GString *out);

void latex_context_write_maths(LatexContext context, const char *tex, bool is_display,
                               GString *out);

/* The next argument: converted to one line, or kept as the title if there is none yet. */
char *latex_context_take_line(LatexContext context, const char **cursor);
void latex_context_take_title(LatexContext context, const char **cursor);
