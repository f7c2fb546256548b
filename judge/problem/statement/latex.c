/* Running text and commands. Each argument is cut out of the text and converted by itself. */
#include "problem/statement/latex.h"

#include "problem/statement/latex_commands.h"
#include "problem/statement/latex_context.h"
#include "problem/statement/latex_environments.h"
#include "problem/statement/latex_macros.h"
#include "problem/statement/latex_references.h"
#include "problem/statement/latex_scan.h"
#include "problem/statement/latex_sizes.h"
#include "problem/statement/latex_units.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown_write.h"

enum { MAX_DEPTH = 40 };

static void write_text(LatexContext context, const char *text, GString *out)
{
    if (context.is_plain) {
        g_string_append(out, text);
    } else {
        markdown_write_text(out, text);
    }
}

static void write_maths(LatexContext context, const char *tex, bool is_display, GString *out)
{
    if (context.is_plain) {
        context.convert(context, tex, out);
    } else {
        latex_context_write_maths(context, tex, is_display, out);
    }
}

/* `end` is NULL where the maths is an argument. */
static void take_maths(LatexContext context, const char **cursor, const char *end, GString *out)
{
    g_autofree char *tex = end ? latex_scan_until(cursor, end) : latex_scan_argument(cursor);
    write_maths(context, tex, g_strcmp0(end, "$$") == 0 || g_strcmp0(end, "\\]") == 0, out);
}

static char *take_address(const char **cursor)
{
    g_autofree char *written = g_strstrip(latex_scan_argument(cursor));
    g_auto(GStrv) parts = g_strsplit_set(written, "\\{}", -1);
    return g_strjoinv("", parts);
}

static void take_link(LatexContext context, LatexRole role, const char **cursor, GString *out)
{
    g_free(latex_scan_option(cursor));
    g_autofree char *address = take_address(cursor);
    g_autoptr(GString) inner = g_string_new(NULL);
    if (role == LATEX_URL) {
        markdown_write_text(inner, address);
    } else {
        g_autofree char *line = latex_context_take_line(context, cursor);
        g_string_append(inner, line);
    }
    markdown_write_link(out, inner->str, address);
}

static void take_image(LatexContext context, const char **cursor, GString *out)
{
    g_autofree char *options = latex_scan_option(cursor);
    g_autofree char *size = latex_sizes_of_picture(options, context.line_share, context.losses);
    g_autofree char *address = take_address(cursor);
    markdown_write_image(out, "", address, context.in_table ? NULL : size);
}

/* Its arguments are a share of the text's width, a picture and a credit. */
static void take_illustration(LatexContext context, const char **cursor, GString *out)
{
    g_autofree char *share = latex_scan_argument(cursor);
    g_autofree char *width = g_strconcat("width=", share, "\\textwidth", NULL);
    g_autofree char *size = latex_sizes_of_picture(width, 1, NULL);
    g_autofree char *marked = g_strconcat(MARKDOWN_ILLUSTRATION, size ?: "width:30%", NULL);
    g_autofree char *address = take_address(cursor);
    g_autofree char *credit = latex_context_take_line(context, cursor);
    markdown_write_paragraph_end(out);
    markdown_write_image(out, "", address, marked);
    g_string_append(out, credit);
    markdown_write_paragraph_end(out);
}

static void take_raised(LatexContext context, char mark, const char **cursor, GString *out)
{
    LatexContext inside = context;
    inside.is_plain = true;
    g_autofree char *text = latex_context_take_line(inside, cursor);
    if (context.is_plain) {
        markdown_write_raised_as_text(out, mark, text);
    } else {
        markdown_write_raised(out, mark, text, context.in_table);
    }
}

/* For the roles that make something of one line of text. */
static void take_phrase(LatexContext context, LatexCommand command, const char **cursor,
                        GString *out)
{
    g_free(latex_scan_option(cursor));
    g_autofree char *inner = latex_context_take_line(context, cursor);
    if (command.role == LATEX_HEADING) {
        markdown_write_heading(out, command.text, inner);
    } else if (command.role == LATEX_CAPTION) {
        markdown_write_block(out, "", "", inner);
    } else if (command.role == LATEX_FOOTNOTE) {
        g_string_append_printf(out, " (%s)", inner);
    } else if (*inner) {
        g_autofree char *marked = g_strconcat(inner, command.text, NULL);
        g_autofree char *composed = g_utf8_normalize(marked, -1, G_NORMALIZE_NFC);
        g_string_append(out, composed ?: inner);
    } else {
        write_text(context, command.name, out);
    }
}

static void take_styled(LatexContext context, LatexCommand command, const char **cursor,
                        GString *out)
{
    g_autofree char *inner = command.role == LATEX_STYLE ? latex_scan_argument(cursor)
                                                         : g_strchug(latex_scan_until(cursor, "}"));
    latex_context_write_styled(context, command.text, inner, **cursor, out);
}

static void take_verb(const char **cursor, GString *out)
{
    g_autofree char *code = latex_scan_verb(cursor);
    markdown_write_code(out, code);
}

static void note_loss(LatexContext context, const char *name, const char *effect)
{
    g_autofree char *written = g_strconcat("\\", name, NULL);
    losses_add(context.losses, written, effect);
}

static void take_unknown(LatexContext context, const char *name, const char **cursor, GString *out)
{
    g_autofree char *quantity = latex_units_take(name, cursor);
    if (quantity) {
        return write_maths(context, quantity, false, out);
    }
    note_loss(context, name, "is unknown, so the page has only the text after it");
    *cursor += strspn(*cursor, " ");
}

static void take_unresolved(LatexContext context, const char *name, const char **cursor,
                            GString *out)
{
    g_autofree char *label = latex_scan_argument(cursor);
    g_autofree char *written = g_strdup_printf("\\%s{%s}", name, label);
    losses_add(context.losses, written, "names no figure or table, so the page has ?? for it");
    write_text(context, "??", out);
}

static void take_command(LatexContext context, const char **cursor, GString *out)
{
    g_autofree char *name = latex_scan_command(cursor);
    LatexCommand command = latex_commands_find(name);
    if (strcmp(name, "setcounter") == 0 && g_str_has_prefix(*cursor, "{enum")) {
        note_loss(context, name, "is not applied, so the list is numbered from 1");
    }
    latex_scan_past_arguments(cursor, command.dropped);
    switch (command.role) {
    case LATEX_SYMBOL:
        /* As in TeX, spaces after a command's name only end the name. */
        if (g_ascii_isalpha(*name) && !command.dropped) {
            *cursor += strspn(*cursor, " ");
        }
        return write_text(context, command.text, out);
    case LATEX_UNKNOWN:
        return take_unknown(context, name, cursor, out);
    case LATEX_COLOUR:
        return note_loss(context, name, "is not applied, so the page has no colour there");
    case LATEX_RAISED:
        return take_raised(context, *command.text, cursor, out);
    case LATEX_UNRESOLVED:
        return take_unresolved(context, name, cursor, out);
    case LATEX_STYLE:
    case LATEX_SWITCH:
        return take_styled(context, command, cursor, out);
    case LATEX_VERB:
        return take_verb(cursor, out);
    case LATEX_SECTION:
        return markdown_write_heading(out, "##", command.text);
    case LATEX_TITLE:
        return latex_context_take_title(context, cursor);
    case LATEX_IMAGE:
        return take_image(context, cursor, out);
    case LATEX_ILLUSTRATION:
        return take_illustration(context, cursor, out);
    case LATEX_LINK:
    case LATEX_URL:
        return take_link(context, command.role, cursor, out);
    case LATEX_MATHS:
        return take_maths(context, cursor, command.text, out);
    case LATEX_BREAK:
        g_free(latex_scan_option(cursor));
        return markdown_write_paragraph_end(out);
    case LATEX_OVERLAY:
        return g_free(latex_scan_option(cursor));
    case LATEX_BEGIN:
        return latex_environments_convert(context, cursor, out);
    default:
        return take_phrase(context, command, cursor, out);
    }
}

static void take_space(const char **cursor, GString *out)
{
    int line_ends = 0;
    for (; g_ascii_isspace(**cursor); (*cursor)++) {
        line_ends += **cursor == '\n';
    }
    if (line_ends > 1) {
        markdown_write_paragraph_end(out);
    } else if (out->len == 0 || !g_ascii_isspace(out->str[out->len - 1])) {
        g_string_append_c(out, ' ');
    }
}

static void take_character(LatexContext context, const char **cursor, GString *out)
{
    static const char *const LIGATURES[][2] = {{"---", "—"}, {"--", "–"}, {"``", "“"},
                                               {"''", "”"},  {"`", "‘"},  {"'", "’"},
                                               {"<<", "«"},  {">>", "»"}, {"~", "\u00a0"}};
    /* Code is copied by its readers, so it keeps its dashes and quotes. */
    for (size_t index = 0; !context.is_plain && index < G_N_ELEMENTS(LIGATURES); index++) {
        if (strncmp(*cursor, LIGATURES[index][0], strlen(LIGATURES[index][0])) == 0) {
            *cursor += strlen(LIGATURES[index][0]);
            g_string_append(out, LIGATURES[index][1]);
            return;
        }
    }
    char character[] = {*(*cursor)++, '\0'};
    if (*character != '}') {
        write_text(context, *character == '~' ? " " : character, out);
    }
}

static void convert(LatexContext context, const char *text, GString *out)
{
    if (++context.depth > MAX_DEPTH) {
        return write_text(context, text, out);
    }
    while (*text) {
        if (*text == '\\') {
            take_command(context, &text, out);
        } else if (*text == '{') {
            g_autofree char *group = latex_scan_argument(&text);
            convert(context, group, out);
        } else if (*text == '$') {
            const char *mark = text[1] == '$' ? "$$" : "$";
            text += strlen(mark);
            take_maths(context, &text, mark, out);
        } else if (g_ascii_isspace(*text)) {
            take_space(&text, out);
        } else {
            take_character(context, &text, out);
        }
    }
}

char *latex_to_markdown(const char *latex, GHashTable *constants, StatementFiles *files,
                        char **title)
{
    g_autofree char *expanded = latex_macros_expand(latex, constants, files);
    g_autofree char *body =
        latex_references_resolve(strstr(expanded, "\\begin{document}") ?: expanded);
    LatexContext context = {
        .convert = convert, .title = title, .losses = files->losses, .line_share = 1};
    return g_strstrip(latex_context_convert(context, body));
}
