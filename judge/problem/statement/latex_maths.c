#include "problem/statement/latex_maths.h"

#include "problem/statement/latex_scan.h"
#include "problem/statement/latex_units.h"

/* What KaTeX has in place of each. */
static const char *const SUBSTITUTES[][2] = {
    {"ensuremath", ""},    {"xspace", ""},         {"nicefrac", "\\tfrac"},
    {"sfrac", "\\tfrac"},  {"textsc", "\\text"},   {"textsl", "\\textit"},
    {"emph", "\\textit"},  {"mathds", "\\mathbb"}, {"mathbbm", "\\mathbb"},
    {"euro", "\\text{€}"}, {"hdots", "\\dots"},    {"mbox", "\\text"},
};

static void adapt_command(const char **cursor, GString *out)
{
    const char *start = *cursor;
    g_autofree char *name = latex_scan_command(cursor);
    for (size_t index = 0; index < G_N_ELEMENTS(SUBSTITUTES); index++) {
        if (strcmp(SUBSTITUTES[index][0], name) == 0) {
            g_string_append(out, SUBSTITUTES[index][1]);
            return;
        }
    }
    g_autofree char *quantity = latex_units_take(name, cursor);
    if (quantity) {
        g_string_append_printf(out, "{%s}", quantity);
    } else if (strcmp(name, "label") == 0) {
        g_free(latex_scan_argument(cursor));
    } else {
        g_string_append_len(out, start, *cursor - start);
    }
}

char *latex_maths_adapt(const char *tex)
{
    GString *out = g_string_new(NULL);
    while (*tex) {
        if (*tex == '\\') {
            adapt_command(&tex, out);
        } else {
            g_string_append_c(out, *tex++);
        }
    }
    return g_string_free(out, FALSE);
}
