/* Each argument and environment is cut out of the text and converted by itself. */
#include "contest/latex.h"

#include "contest/latex_source.h"
#include "contest/latex_words.h"
#include "contest/markdown_writer.h"

enum { MAX_DEPTH = 40, POLYGON_LIMIT_ARGUMENTS = 4 };

typedef struct {
    char **title;
    int depth;
    bool is_plain; /* for code and titles: no Markdown, only the text */
    bool in_table;
} Context;

static void convert(Context context, const char *text, GString *out);

static char *converted(Context context, const char *text)
{
    GString *out = g_string_new(NULL);
    convert(context, text, out);
    return g_string_free(out, FALSE);
}

static char *take_converted(Context context, const char **cursor)
{
    g_autofree char *argument = latex_take_argument(cursor);
    return converted(context, argument);
}

static char *take_line(Context context, const char **cursor)
{
    return g_strstrip(g_strdelimit(take_converted(context, cursor), "\n", ' '));
}

static void drop_arguments(const char **cursor, int count)
{
    for (int index = 0; index < count; index++) {
        g_free(latex_take_option(cursor));
        g_free(latex_take_argument(cursor));
    }
}

static void write_text(Context context, const char *text, GString *out)
{
    if (context.is_plain) {
        g_string_append(out, text);
    } else {
        markdown_write_text(out, text);
    }
}

static void write_styled(Context context, const char *mark, const char *latex, char next,
                         GString *out)
{
    Context inside = context;
    inside.is_plain |= *mark == '`';
    g_autofree char *inner = converted(inside, latex);
    if (context.is_plain) {
        g_string_append(out, inner);
    } else if (*mark == '`') {
        markdown_write_code(out, inner);
    } else {
        markdown_write_emphasis(out, mark, inner, next);
    }
}

static void take_maths(Context context, const char **cursor, const char *end, GString *out)
{
    g_autofree char *tex = latex_take_until(cursor, end);
    if (context.is_plain) {
        convert(context, tex, out);
    } else {
        bool is_display = strcmp(end, "$$") == 0 || strcmp(end, "\\]") == 0;
        markdown_write_maths(out, tex, is_display, context.in_table);
    }
}

static void take_title(Context context, const char **cursor)
{
    context.is_plain = true;
    g_autofree char *title = take_line(context, cursor);
    if (*title && !*context.title) {
        *context.title = g_steal_pointer(&title);
    }
}

static void write_heading(const char *mark, const char *inner, GString *out)
{
    g_autofree char *first = g_strconcat(mark, " ", NULL);
    markdown_write_block(out, first, "", inner);
}

static void write_list(Context context, const char *mark, const char *body, GString *out)
{
    g_autofree char *indent = g_strnfill(strlen(mark), ' ');
    g_free(latex_take_until(&body, "\\item"));
    while (*body) {
        g_autofree char *label = latex_take_option(&body);
        g_autofree char *item = latex_take_until(&body, "\\item");
        g_autoptr(GString) inner = g_string_new(NULL);
        write_styled(context, "**", label ?: "", ' ', inner);
        g_string_append_c(inner, ' ');
        convert(context, item, inner);
        markdown_write_block(out, mark, indent, inner->str);
    }
}

/* Returns how many cells it has; 0 for a row that only draws a line. */
static size_t write_row(Context context, const char *row, GString *out)
{
    size_t count = 0;
    g_autoptr(GString) line = g_string_new("|");
    g_free(latex_take_option(&row));
    for (; *row; count++) {
        g_autofree char *cell = latex_take_until(&row, "&");
        g_autofree char *inner = g_strstrip(g_strdelimit(converted(context, cell), "\n", ' '));
        g_string_append_printf(line, " %s |", inner);
    }
    if (strspn(line->str, "| ") == line->len) {
        return 0;
    }
    g_string_append_printf(out, "%s\n", line->str);
    return count;
}

/* The first row becomes the head, which a table in Markdown must have. */
static void write_table(Context context, const char *body, GString *out)
{
    context.in_table = true;
    g_autoptr(GString) rows = g_string_new(NULL);
    size_t columns = 0;
    while (*body) {
        g_autofree char *row = latex_take_until(&body, "\\\\");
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

static void write_block(Context context, LatexEnvironment kind, const char *body, GString *out)
{
    if (kind.shape == LATEX_PROBLEM) {
        take_title(context, &body);
        drop_arguments(&body, POLYGON_LIMIT_ARGUMENTS);
    }
    g_autofree char *heading =
        kind.shape == LATEX_TITLED_BLOCK ? take_line(context, &body) : g_strdup(kind.text);
    if (heading) {
        write_heading("##", heading, out);
    }
    g_autofree char *inner = converted(context, body);
    const char *mark = kind.shape == LATEX_QUOTE ? "> " : "";
    markdown_write_block(out, mark, mark, inner);
}

static void take_environment(Context context, const char **cursor, GString *out)
{
    g_autofree char *name = latex_take_argument(cursor);
    g_autofree char *end = g_strdup_printf("\\end{%s}", name);
    name[strcspn(name, "*")] = '\0';
    LatexEnvironment kind = latex_find_environment(name);
    if (kind.shape != LATEX_DISPLAY) {
        g_free(latex_take_option(cursor));
    }
    drop_arguments(cursor, kind.dropped);
    g_autofree char *body = kind.shape == LATEX_CODE || kind.shape == LATEX_OMITTED
                                ? latex_take_verbatim(cursor, end)
                                : latex_take_until(cursor, end);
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
        return markdown_write_block(out, "", "", kind.text);
    default:
        return write_block(context, kind, body, out);
    }
}

static void take_reference(Context context, LatexRole role, const char **cursor, GString *out)
{
    g_free(latex_take_option(cursor));
    g_autofree char *written = g_strstrip(latex_take_argument(cursor));
    g_auto(GStrv) parts = g_strsplit_set(written, "\\{}", -1);
    g_autofree char *address = g_strjoinv("", parts);
    g_autoptr(GString) inner = g_string_new(NULL);
    if (role == LATEX_ADDRESS) {
        markdown_write_text(inner, address);
    } else if (role != LATEX_IMAGE) {
        g_autofree char *line = take_line(context, cursor);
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
static void take_phrase(Context context, LatexCommand command, const char **cursor, GString *out)
{
    g_free(latex_take_option(cursor));
    g_autofree char *inner = take_line(context, cursor);
    if (command.role == LATEX_HEADING) {
        write_heading(command.text, inner, out);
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

static void take_styled(Context context, LatexCommand command, const char **cursor, GString *out)
{
    g_autofree char *inner = command.role == LATEX_STYLE  ? latex_take_argument(cursor)
                             : command.role == LATEX_VERB ? latex_take_verb(cursor)
                                                          : latex_take_until(cursor, "}");
    if (command.role == LATEX_VERB) {
        markdown_write_code(out, inner);
    } else {
        const char *start = command.role == LATEX_SWITCH ? g_strchug(inner) : inner;
        write_styled(context, command.text, start, **cursor, out);
    }
}

static void take_command(Context context, const char **cursor, GString *out)
{
    g_autofree char *name = latex_take_command(cursor);
    LatexCommand command = latex_find_command(name);
    drop_arguments(cursor, command.dropped);
    switch (command.role) {
    case LATEX_SYMBOL:
        *cursor += g_ascii_isalpha(*name) && !command.dropped ? strspn(*cursor, " ") : 0;
        return write_text(context, command.text, out);
    case LATEX_STYLE:
    case LATEX_SWITCH:
    case LATEX_VERB:
        return take_styled(context, command, cursor, out);
    case LATEX_SECTION:
        return write_heading("##", command.text, out);
    case LATEX_TITLE:
        return take_title(context, cursor);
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
        return take_environment(context, cursor, out);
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

static void take_character(Context context, const char **cursor, GString *out)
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
    write_text(context, *character == '~' ? " " : *character == '}' ? "" : character, out);
}

static void convert(Context context, const char *text, GString *out)
{
    if (++context.depth > MAX_DEPTH) {
        return write_text(context, text, out);
    }
    while (*text) {
        if (*text == '\\') {
            take_command(context, &text, out);
        } else if (*text == '{') {
            g_autofree char *group = latex_take_argument(&text);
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

char *latex_to_markdown(const char *latex, GHashTable *constants, const Bundle *files, char **title)
{
    g_autofree char *expanded = latex_expand(latex, constants, files);
    const char *body = strstr(expanded, "\\begin{document}") ?: expanded;
    return g_strstrip(converted((Context){.title = title}, body));
}
