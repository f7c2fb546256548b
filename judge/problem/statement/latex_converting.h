/*
 * What latex.c and latex_environments.c share, as each calls the other. A `take` moves `*cursor`
 * past what it converts, and Markdown is appended to `out`.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Passed by value, so what is set for a part of the text ends with that part. */
typedef struct {
    char **title;
    int depth;
    bool is_plain; /* for code and titles: no Markdown, only the text */
    bool in_table;
} LatexContext;

void latex_convert(LatexContext context, const char *text, GString *out);
char *latex_converted(LatexContext context, const char *text);

/* `latex` between two of `mark`. `next` is the character that will follow. */
void latex_write_styled(LatexContext context, const char *mark, const char *latex, char next,
                        GString *out);

/* The next argument: converted to one line, or kept as the title if there is none yet. */
char *latex_take_line(LatexContext context, const char **cursor);
void latex_take_title(LatexContext context, const char **cursor);

/* After \begin. */
void latex_take_environment(LatexContext context, const char **cursor, GString *out);
