#include "problem/statement/latex_environments.h"

#include "base/pattern.h"
#include "problem/statement/latex_commands.h"
#include "problem/statement/latex_scan.h"
#include "problem/statement/latex_sizes.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown_write.h"

enum { POLYGON_LIMIT_ARGUMENTS = 4, MAX_JOINED_COLUMNS = 32 };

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
    if (g_ascii_isdigit(*mark) && !context.in_table) {
        markdown_write_list_end(out);
    }
}

/* How many columns a cell takes. */
static int count_columns(const char *cell)
{
    const char *at = strstr(cell, "\\multicolumn");
    if (!at) {
        return 1;
    }
    g_free(latex_scan_command(&at));
    g_autofree char *count = latex_scan_argument(&at);
    gint64 columns = g_ascii_strtoll(count, NULL, 10);
    return (int)CLAMP(columns, 1, MAX_JOINED_COLUMNS);
}

/* NULL for a row that only draws a line. */
static GPtrArray *convert_row(LatexContext context, const char *row)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    bool has_text = false;
    g_free(latex_scan_option(&row));
    while (*row) {
        g_autofree char *cell = latex_scan_until(&row, "&");
        char *inner = g_strstrip(latex_context_convert(context, cell));
        has_text |= *inner != '\0';
        g_ptr_array_add(cells, inner);
        for (int more = count_columns(cell) - 1; more > 0; more--) {
            g_ptr_array_add(cells, g_strdup(""));
        }
    }
    return has_text || cells->len > 1 ? g_steal_pointer(&cells) : NULL;
}

static void write_table(LatexContext context, const char *body, GString *out)
{
    bool is_in_cell = context.in_table;
    context.in_table = true;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    while (*body) {
        g_autofree char *row = latex_scan_until(&body, "\\\\");
        GPtrArray *cells = convert_row(context, row);
        if (cells) {
            g_ptr_array_add(rows, cells);
        }
    }
    if (!is_in_cell) {
        return markdown_write_table(out, rows);
    }
    /* That is how a cell is given several lines. */
    for (size_t index = 0; index < rows->len; index++) {
        g_ptr_array_add(rows->pdata[index], NULL);
        g_autofree char *line = g_strjoinv(" ", (char **)((GPtrArray *)rows->pdata[index])->pdata);
        markdown_write_block(out, "", "", line);
    }
}

static void write_display(LatexContext context, const char *environment, const char *body,
                          GString *out)
{
    g_autofree char *tex =
        environment ? g_strdup_printf("\\begin{%s}%s\\end{%s}", environment, body, environment)
                    : g_strdup(body);
    latex_context_write_maths(context, tex, true, out);
}

static void write_block(LatexContext context, LatexEnvironment kind, const char *body, GString *out)
{
    if (kind.shape == LATEX_PROBLEM) {
        latex_context_take_title(context, &body);
        latex_scan_past_arguments(&body, POLYGON_LIMIT_ARGUMENTS);
    }
    if (kind.shape == LATEX_BOX) {
        g_free(latex_scan_option(&body));
        g_autofree char *width = latex_scan_argument(&body);
        context.line_share = latex_sizes_share(width, context.line_share) ?: context.line_share;
    }
    if (kind.shape == LATEX_UNKNOWN_BLOCK) {
        g_autofree char *written = g_strdup_printf("\\begin{%s}", kind.name);
        losses_add(context.losses, written, "is unknown, so the page has only the text in it");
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
    g_autofree char *option = kind.shape == LATEX_DISPLAY ? NULL : latex_scan_option(cursor);
    if (kind.shape == LATEX_LIST && option &&
        pattern_matches("\\A\\W*[ai]\\W*\\z|alph|roman|start|resume", PATTERN_CASELESS, option)) {
        g_autofree char *written = g_strdup_printf("\\begin{%s}[%s]", name, option);
        losses_add(context.losses, written, "is numbered 1, 2, 3 on the page");
    }
    const char *arguments = *cursor;
    latex_scan_past_arguments(cursor, kind.dropped);
    if (kind.shape == LATEX_TABLE && memchr(arguments, '$', *cursor - arguments)) {
        g_autofree char *written = g_strndup(arguments, *cursor - arguments);
        losses_add(context.losses, written, "does not make a column maths; put $ in each cell");
    }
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
        return write_display(context, kind.text, body, out);
    case LATEX_EXAMPLE:
        return write_block(context, kind, strstr(body, "\\exmp") ? "" : body, out);
    case LATEX_OMITTED:
        return markdown_write_paragraph_end(out);
    default:
        return write_block(context, kind, body, out);
    }
}
