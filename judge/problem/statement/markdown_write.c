#include "problem/statement/markdown_write.h"

#include "base/text.h"
#include "problem/statement/latex_scan.h"

/* Invisible, and neither a space nor punctuation. */
#define WORD_JOINER "\u2060"

static char last_of(const GString *out)
{
    return (char)(out->len > 0 ? out->str[out->len - 1] : '\n');
}

void markdown_write_text(GString *out, const char *text)
{
    for (; *text; text++) {
        bool could_number_a_list = strchr(".)", *text) && g_ascii_isdigit(last_of(out));
        if (could_number_a_list || strchr("\\`*_[]<>#|$&~!+-=", *text)) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *text);
    }
}

/* More backticks than `text` has in a row, and at least `least`. */
static char *fence_for(const char *text, size_t least)
{
    for (text = strchr(text, '`'); text; text = strchr(text, '`')) {
        size_t run = strspn(text, "`");
        least = MAX(least, run + 1);
        text += run;
    }
    return g_strnfill(least, '`');
}

void markdown_write_code(GString *out, const char *text)
{
    g_autofree char *line = g_strdelimit(g_strdup(text), "\n", ' ');
    g_autofree char *fence = fence_for(line, 1);
    const char *padding = fence[1] ? " " : "";
    if (*line) {
        g_string_append_printf(out, "%s%s%s%s%s%s", last_of(out) == '`' ? WORD_JOINER : "", fence,
                               padding, line, padding, fence);
    }
}

void markdown_write_code_block(GString *out, const char *text)
{
    g_autofree char *lines = g_strchomp(g_strdup(text + strspn(text, "\n")));
    g_autofree char *fence = fence_for(lines, 3);
    markdown_write_paragraph_end(out);
    g_string_append_printf(out, "%s\n%s\n%s\n\n", fence, lines, fence);
}

/* md4c finds lines, cells and links before it finds maths, so their marks are spelled otherwise. */
void markdown_write_maths(GString *out, const char *tex, bool is_display, bool in_table)
{
    g_autofree char *line = g_strstrip(g_strdelimit(g_strdup(tex), "\n", ' '));
    g_autoptr(GString) safe = g_string_new(NULL);
    bool in_inner_maths = false;
    for (const char *at = line; *at; at++) {
        if (*at == '\\' && at[1] == '|') {
            g_string_append(safe, "\\Vert ");
            at++;
        } else if (*at == '\\' && at[1]) {
            g_string_append_len(safe, at, 2);
            at++;
        } else if (*at == '\\') {
            g_string_append(safe, "\\ ");
        } else if (*at == '$') {
            in_inner_maths = !in_inner_maths;
            g_string_append(safe, in_inner_maths ? "\\(" : "\\)");
        } else if (*at == '|' && in_table) {
            g_string_append(safe, "\\vert ");
        } else {
            g_string_append_c(safe, *at);
        }
    }
    text_replace_all(safe, "](", "] (");
    const char *mark = is_display ? "$$" : "$";
    if (safe->len > 0) {
        g_string_append_printf(out, "%s%s%s%s", last_of(out) == '$' ? WORD_JOINER : "", mark,
                               safe->str, mark);
    }
}

void markdown_write_raised(GString *out, char mark, const char *text, bool in_table)
{
    g_autofree char *escaped = latex_scan_escape(text);
    g_autofree char *tex = g_strdup_printf("{}%c\\text{%s}", mark, escaped);
    markdown_write_maths(out, tex, false, in_table);
}

void markdown_write_raised_as_text(GString *out, char mark, const char *text)
{
    bool is_word = !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)];
    g_string_append_printf(out, is_word ? "%c%s" : "%c(%s)", mark, text);
}

/* With the definition of a link that nothing uses. */
void markdown_write_list_end(GString *out)
{
    markdown_write_block(out, "", "", "[//]: #");
}

/* A mark does not count next to a space inside it, nor between punctuation and a letter. */
void markdown_write_emphasis(GString *out, const char *mark, const char *inner, char next)
{
    g_autofree char *core = g_strstrip(g_strdup(inner));
    if (!*core || strstr(core, "\n\n")) {
        g_string_append(out, inner);
        return;
    }
    bool space_after = g_str_has_suffix(inner, " ");
    if (*inner == ' ' && !g_ascii_isspace(last_of(out))) {
        g_string_append_c(out, ' ');
    }
    bool joins_before = !g_ascii_isalnum(*core) && g_ascii_isalnum(last_of(out));
    bool joins_after = !g_ascii_isalnum(core[strlen(core) - 1]) && g_ascii_isalnum(next);
    g_string_append_printf(out, "%s%s%s%s%s%s", mark, joins_before ? WORD_JOINER : "", core,
                           joins_after ? WORD_JOINER : "", mark, space_after ? " " : "");
}

static char *escape_address(const char *address)
{
    return g_uri_escape_string(address, ":/?#@!&'+,;=%", FALSE);
}

void markdown_write_link(GString *out, const char *inner, const char *address)
{
    g_autofree char *escaped = escape_address(address);
    g_string_append_printf(out, "[%s](%s)", inner, escaped);
}

void markdown_write_image(GString *out, const char *inner, const char *address, const char *size)
{
    g_autofree char *escaped = escape_address(address);
    if (size && *escaped) {
        g_string_append_printf(out, "![%s](%s \"%s\")", inner, escaped, size);
    } else {
        g_string_append_printf(out, "![%s](%s)", inner, escaped);
    }
}

static void write_cell(GString *out, const char *inner)
{
    g_auto(GStrv) lines = g_strsplit(inner, "\n", -1);
    const char *before = "";
    g_string_append_c(out, ' ');
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line)) {
            g_string_append(g_string_append(out, before), *line);
            before = MARKDOWN_LINE_BREAK;
        }
    }
    g_string_append(out, " |");
}

void markdown_write_table(GString *out, const GPtrArray *rows)
{
    size_t columns = 0;
    for (size_t index = 0; index < rows->len; index++) {
        columns = MAX(columns, ((const GPtrArray *)rows->pdata[index])->len);
    }
    markdown_write_paragraph_end(out);
    for (size_t index = 0; columns > 0 && index < rows->len; index++) {
        const GPtrArray *row = rows->pdata[index];
        g_string_append_c(out, '|');
        for (size_t column = 0; column < (index == 0 ? columns : MAX(row->len, 1)); column++) {
            write_cell(out, column < row->len ? row->pdata[column] : "");
        }
        g_string_append(out, index == 0 ? "\n|" : "");
        for (size_t column = 0; index == 0 && column < columns; column++) {
            g_string_append(out, "---|");
        }
        g_string_append_c(out, '\n');
    }
    markdown_write_paragraph_end(out);
}

void markdown_write_paragraph_end(GString *out)
{
    while (out->len > 0 && g_ascii_isspace(last_of(out))) {
        g_string_truncate(out, out->len - 1);
    }
    g_string_append(out, "\n\n");
}

void markdown_write_block(GString *out, const char *first, const char *rest, const char *inner)
{
    g_autofree char *core = g_strstrip(g_strdup(inner));
    markdown_write_paragraph_end(out);
    g_string_append(out, *core ? first : "");
    for (const char *at = core; *at; at++) {
        g_string_append_c(out, *at);
        if (*at == '\n') {
            g_string_append(out, rest);
        }
    }
    markdown_write_paragraph_end(out);
}

void markdown_write_heading(GString *out, const char *mark, const char *inner)
{
    g_autofree char *first = g_strconcat(mark, " ", NULL);
    markdown_write_block(out, first, "", inner);
}
