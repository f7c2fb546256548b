#include "problem/statement/latex_environments.h"

#include "problem/statement/latex_commands.h"
#include "problem/statement/latex_scan.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown_write.h"

enum { POLYGON_LIMIT_ARGUMENTS = 4 };

static void write_list(LatexContext context, const char *mark, const char *body, GString *out)
{
    g_autofree char *indent = g_strnfill(strlen(mark), ' ');
    g_free(latex_scan_until(&body, "\\item"));
    while (*body) {
        g_autofree char *label = latex_scan_option(&body);
        g_autofree char *item = latex_scan_until(&body, "\\item");
        g_autoptr(GString) inner = g_string_new(NULL);
        latex_context_write_styled(context, "**", label ?: "", ' ', inner);
        g_string_append_c(inner, ' ');
        context.convert(context, item, inner);
        markdown_write_block(out, mark, indent, inner->str);
    }
}

/* Returns how many cells it has; 0 for a row that only draws a line. */
static size_t write_row(LatexContext context, const char *row, GString *out)
{
    size_t count = 0;
    g_autoptr(GString) line = g_string_new("|");
    g_free(latex_scan_option(&row));
    for (; *row; count++) {
        g_autofree char *cell = latex_scan_until(&row, "&");
        g_autofree char *inner =
            g_strstrip(g_strdelimit(latex_context_convert(context, cell), "\n", ' '));
        g_string_append_printf(line, " %s |", inner);
    }
    if (strspn(line->str, "| ") == line->len) {
        return 0;
    }
    g_string_append_printf(out, "%s\n", line->str);
    return count;
}

/* The first row becomes the head, which a table in Markdown must have. */
static void write_table(LatexContext context, const char *body, GString *out)
{
    context.in_table = true;
    g_autoptr(GString) rows = g_string_new(NULL);
    size_t columns = 0;
    while (*body) {
        g_autofree char *row = latex_scan_until(&body, "\\\\");
        size_t cells = write_row(context, row, rows);
        columns = MAX(columns, cells);
    }
    g_autoptr(GString) rule = g_string_new("\n|");
    for (size_t column = 0; column < columns; column++) {
        g_string_append(rule, "---|");
    }
    if (columns > 0) {
        g_string_insert(rows, (gssize)strcspn(rows->str, "\n"), rule->str);
        markdown_write_block(out, "", "", rows->str);
    }
}

static void write_display(const char *environment, const char *body, GString *out)
{
    g_autofree char *tex =
        environment ? g_strdup_printf("\\begin{%s}%s\\end{%s}", environment, body, environment)
                    : g_strdup(body);
    markdown_write_maths(out, tex, true, false);
}

static void write_block(LatexContext context, LatexEnvironment kind, const char *body, GString *out)
{
    if (kind.shape == LATEX_PROBLEM) {
        latex_context_take_title(context, &body);
        latex_scan_past_arguments(&body, POLYGON_LIMIT_ARGUMENTS);
    }
    g_autofree char *heading = kind.shape == LATEX_TITLED_BLOCK
                                   ? latex_context_take_line(context, &body)
                                   : g_strdup(kind.text);
    if (heading) {
        markdown_write_heading(out, "##", heading);
    }
    g_autofree char *inner = latex_context_convert(context, body);
    const char *mark = kind.shape == LATEX_QUOTE ? "> " : "";
    markdown_write_block(out, mark, mark, inner);
}

void latex_environments_convert(LatexContext context, const char **cursor, GString *out)
{
    g_autofree char *name = latex_scan_argument(cursor);
    g_autofree char *end = g_strdup_printf("\\end{%s}", name);
    name[strcspn(name, "*")] = '\0';
    LatexEnvironment kind = latex_commands_find_environment(name);
    if (kind.shape != LATEX_DISPLAY) {
        g_free(latex_scan_option(cursor));
    }
    latex_scan_past_arguments(cursor, kind.dropped);
    g_autofree char *body = kind.shape == LATEX_CODE || kind.shape == LATEX_OMITTED
                                ? latex_scan_verbatim(cursor, end)
                                : latex_scan_until(cursor, end);
    switch (kind.shape) {
    case LATEX_LIST:
        return write_list(context, kind.text, body, out);
    case LATEX_TABLE:
        return write_table(context, body, out);
    case LATEX_CODE:
        return markdown_write_code_block(out, body);
    case LATEX_DISPLAY:
        return write_display(kind.text, body, out);
    case LATEX_OMITTED:
        if (*kind.text) {
            g_autofree char *written = g_strdup_printf("\\begin{%s}", name);
            losses_add(context.losses, written, "is left out of the page; include it as a picture");
        }
        return markdown_write_block(out, "", "", kind.text);
    default:
        return write_block(context, kind, body, out);
    }
}
