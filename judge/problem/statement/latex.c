/* Running text and commands. Each argument is cut out of the text and converted by itself. */
#include "problem/statement/latex.h"

#include "problem/statement/latex_converting.h"
#include "problem/statement/latex_macros.h"
#include "problem/statement/latex_source.h"
#include "problem/statement/latex_words.h"
#include "problem/statement/markdown_writer.h"

enum { MAX_DEPTH = 40 };

char *latex_converted(LatexContext context, const char *text)
{
    GString *out = g_string_new(NULL);
    latex_convert(context, text, out);
    return g_string_free(out, FALSE);
}

char *latex_take_line(LatexContext context, const char **cursor)
{
    g_autofree char *argument = latex_take_argument(cursor);
    return g_strstrip(g_strdelimit(latex_converted(context, argument), "\n", ' '));
}

static void write_text(LatexContext context, const char *text, GString *out)
{
    if (context.is_plain) {
        g_string_append(out, text);
    } else {
        markdown_write_text(out, text);
    }
}

void latex_write_styled(LatexContext context, const char *mark, const char *latex, char next,
                        GString *out)
{
    LatexContext inside = context;
    inside.is_plain |= *mark == '`';
    g_autofree char *inner = latex_converted(inside, latex);
    if (context.is_plain) {
        g_string_append(out, inner);
    } else if (*mark == '`') {
        markdown_write_code(out, inner);
    } else {
        markdown_write_emphasis(out, mark, inner, next);
    }
}

static void take_maths(LatexContext context, const char **cursor, const char *end, GString *out)
{
    g_autofree char *tex = latex_take_until(cursor, end);
    if (context.is_plain) {
        latex_convert(context, tex, out);
    } else {
        bool is_display = strcmp(end, "$$") == 0 || strcmp(end, "\\]") == 0;
        markdown_write_maths(out, tex, is_display, context.in_table);
    }
}

void latex_take_title(LatexContext context, const char **cursor)
{
    context.is_plain = true;
    g_autofree char *title = latex_take_line(context, cursor);
    if (*title && !*context.title) {
        *context.title = g_steal_pointer(&title);
    }
}

static void take_reference(LatexContext context, LatexRole role, const char **cursor, GString *out)
{
    g_free(latex_take_option(cursor));
    g_autofree char *written = g_strstrip(latex_take_argument(cursor));
    g_auto(GStrv) parts = g_strsplit_set(written, "\\{}", -1);
    g_autofree char *address = g_strjoinv("", parts);
    g_autoptr(GString) inner = g_string_new(NULL);
    if (role == LATEX_ADDRESS) {
        markdown_write_text(inner, address);
    } else if (role != LATEX_IMAGE) {
        g_autofree char *line = latex_take_line(context, cursor);
        g_string_append(inner, line);
    }
    if (role == LATEX_ILLUSTRATION) {
        markdown_end_paragraph(out);
        markdown_write_link(out, NULL, address);
        markdown_write_block(out, "", "", inner->str);
    } else {
        markdown_write_link(out, role == LATEX_IMAGE ? NULL : inner->str, address);
    }
}

/* For the roles that make something of one line of text. */
static void take_phrase(LatexContext context, LatexCommand command, const char **cursor,
                        GString *out)
{
    g_free(latex_take_option(cursor));
    g_autofree char *inner = latex_take_line(context, cursor);
    if (command.role == LATEX_HEADING) {
        markdown_write_heading(out, command.text, inner);
    } else if (command.role == LATEX_CAPTION) {
        markdown_write_block(out, "", "", inner);
    } else if (command.role == LATEX_NOTE) {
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
    g_autofree char *inner = command.role == LATEX_STYLE ? latex_take_argument(cursor)
                                                         : g_strchug(latex_take_until(cursor, "}"));
    latex_write_styled(context, command.text, inner, **cursor, out);
}

static void take_verb(const char **cursor, GString *out)
{
    g_autofree char *code = latex_take_verb(cursor);
    markdown_write_code(out, code);
}

static void take_command(LatexContext context, const char **cursor, GString *out)
{
    g_autofree char *name = latex_take_command(cursor);
    LatexCommand command = latex_find_command(name);
    latex_drop_arguments(cursor, command.dropped);
    switch (command.role) {
    case LATEX_SYMBOL:
        *cursor += g_ascii_isalpha(*name) && !command.dropped ? strspn(*cursor, " ") : 0;
        return write_text(context, command.text, out);
    case LATEX_STYLE:
    case LATEX_SWITCH:
        return take_styled(context, command, cursor, out);
    case LATEX_VERB:
        return take_verb(cursor, out);
    case LATEX_SECTION:
        return markdown_write_heading(out, "##", command.text);
    case LATEX_TITLE:
        return latex_take_title(context, cursor);
    case LATEX_IMAGE:
    case LATEX_ILLUSTRATION:
    case LATEX_LINK:
    case LATEX_ADDRESS:
        return take_reference(context, command.role, cursor, out);
    case LATEX_MATHS:
        return take_maths(context, cursor, command.text, out);
    case LATEX_BREAK:
        g_free(latex_take_option(cursor));
        return markdown_end_paragraph(out);
    case LATEX_OVERLAY:
        return g_free(latex_take_option(cursor));
    case LATEX_BEGIN:
        return latex_take_environment(context, cursor, out);
    case LATEX_HIDDEN:
        return g_free(latex_take_until(cursor, command.text));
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
        markdown_end_paragraph(out);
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

void latex_convert(LatexContext context, const char *text, GString *out)
{
    if (++context.depth > MAX_DEPTH) {
        return write_text(context, text, out);
    }
    while (*text) {
        if (*text == '\\') {
            take_command(context, &text, out);
        } else if (*text == '{') {
            g_autofree char *group = latex_take_argument(&text);
            latex_convert(context, group, out);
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

char *latex_to_markdown(const char *latex, GHashTable *constants, const Bundle *files, char **title)
{
    g_autofree char *expanded = latex_expand(latex, constants, files);
    const char *body = strstr(expanded, "\\begin{document}") ?: expanded;
    return g_strstrip(latex_converted((LatexContext){.title = title}, body));
}
