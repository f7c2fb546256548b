#include "authoring/export/kattis/tex.h"

#include "base/markdown_size.h"
#include "base/pattern.h"
#include "base/text.h"

#include <md4c.h>

typedef struct {
    GString *out;
    size_t columns_at; /* where the open table's next column letter goes */
    bool in_first_cell;
    bool in_verbatim;
    unsigned images; /* that are open: their text is not printed */
    bool lossy;
} TexWriter;

typedef struct {
    const char *open;
    const char *close;
} TexMarkup;

static const TexMarkup BLOCKS[MD_BLOCK_TD + 1] = {
    [MD_BLOCK_QUOTE] = {"\\begin{quote}\n", "\\end{quote}\n\n"},
    [MD_BLOCK_UL] = {"\\begin{itemize}\n", "\\end{itemize}\n\n"},
    [MD_BLOCK_OL] = {"\\begin{enumerate}\n", "\\end{enumerate}\n\n"},
    [MD_BLOCK_LI] = {"\\item ", "\n"},
    [MD_BLOCK_HR] = {"\\noindent\\hrulefill", "\n\n"},
    [MD_BLOCK_H] = {"section*{", "}\n\n"},
    [MD_BLOCK_CODE] = {"\\begin{verbatim}\n", "\\end{verbatim}\n\n"},
    [MD_BLOCK_P] = {NULL, "\n\n"},
    [MD_BLOCK_TABLE] = {"\\begin{center}\n\\begin{tabular}{|", "\\end{tabular}\n\\end{center}\n\n"},
    [MD_BLOCK_THEAD] = {"}\n\\hline\n", NULL},
    [MD_BLOCK_TR] = {NULL, " \\\\ \\hline\n"},
    [MD_BLOCK_TH] = {"\\textbf{", "}"},
};

static const TexMarkup SPANS[MD_SPAN_U + 1] = {
    [MD_SPAN_EM] = {"\\emph{", "}"},
    [MD_SPAN_STRONG] = {"\\textbf{", "}"},
    [MD_SPAN_A] = {"{", "}"},
    [MD_SPAN_CODE] = {"\\texttt{", "}"},
    [MD_SPAN_DEL] = {"\\sout{", "}"},
    [MD_SPAN_LATEXMATH] = {"$", "$"},
    [MD_SPAN_LATEXMATH_DISPLAY] = {"\\[", "\\]"},
};

/* A bracket could be taken for an optional argument, and two hyphens for a dash. */
static void append_escaped(GString *out, const char *text, size_t size)
{
    static const char *const ESCAPES[256] = {
        ['#'] = "\\#",
        ['$'] = "\\$",
        ['%'] = "\\%",
        ['&'] = "\\&",
        ['_'] = "\\_",
        ['{'] = "\\{",
        ['}'] = "\\}",
        ['['] = "{[}",
        [']'] = "{]}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['|'] = "\\textbar{}",
        ['\\'] = "\\textbackslash{}",
        ['^'] = "\\textasciicircum{}",
        ['~'] = "\\textasciitilde{}",
    };
    for (size_t index = 0; index < size; index++) {
        const char *escape = ESCAPES[(guchar)text[index]];
        if (text[index] == '-' && out->len > 0 && out->str[out->len - 1] == '-') {
            g_string_append(out, "{}");
        }
        if (escape) {
            g_string_append(out, escape);
        } else {
            g_string_append_c(out, text[index]);
        }
    }
}

static void append_markup(TexWriter *writer, const char *markup)
{
    if (markup && writer->images == 0) {
        g_string_append(writer->out, markup);
    }
}

static void open_cell(TexWriter *writer, MD_BLOCKTYPE type, const MD_BLOCK_TD_DETAIL *cell)
{
    static const char *const COLUMNS[] = {[MD_ALIGN_DEFAULT] = "l|",
                                          [MD_ALIGN_LEFT] = "l|",
                                          [MD_ALIGN_CENTER] = "c|",
                                          [MD_ALIGN_RIGHT] = "r|"};
    if (type == MD_BLOCK_TH) {
        g_string_insert(writer->out, (gssize)writer->columns_at, COLUMNS[cell->align]);
        writer->columns_at += strlen(COLUMNS[cell->align]);
    }
    append_markup(writer, writer->in_first_cell ? NULL : " & ");
    writer->in_first_cell = false;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    TexWriter *writer = data;
    if (type == MD_BLOCK_H) {
        append_markup(writer, ((MD_BLOCK_H_DETAIL *)detail)->level <= 2 ? "\\" : "\\sub");
    } else if (type == MD_BLOCK_THEAD) {
        writer->columns_at = writer->out->len;
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        open_cell(writer, type, detail);
    }
    writer->in_first_cell = type == MD_BLOCK_TR;
    writer->in_verbatim = type == MD_BLOCK_CODE;
    append_markup(writer, BLOCKS[type].open);
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail G_GNUC_UNUSED, void *data)
{
    TexWriter *writer = data;
    writer->in_verbatim = false;
    append_markup(writer, BLOCKS[type].close);
    return 0;
}

static void open_link(TexWriter *writer, const MD_ATTRIBUTE *target)
{
    g_autofree char *raw = g_strndup(target->text, target->size);
    g_autofree char *address = g_uri_escape_string(raw ?: "", ":/?#@!&'()*+,;=%", FALSE);
    g_autoptr(GString) escaped = g_string_new(address);
    text_replace_all(escaped, "%", "\\%");
    text_replace_all(escaped, "#", "\\#");
    text_replace_all(escaped, "&", "\\&");
    append_markup(writer, "\\href{");
    append_markup(writer, escaped->str);
    append_markup(writer, "}");
}

static void open_image(TexWriter *writer, const MD_ATTRIBUTE *source)
{
    g_autofree char *file = g_strndup(source->text, source->size);
    if (file && pattern_matches("^[\\w./-]+\\.(png|jpe?g|pdf)\\z",
                                PATTERN_CASELESS | PATTERN_UNICODE, file)) {
        append_markup(writer, "\\includegraphics[width=0.6\\textwidth]{");
        append_markup(writer, file);
        append_markup(writer, "}");
    } else {
        writer->lossy = true;
    }
    writer->images++;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data)
{
    if (type == MD_SPAN_A) {
        open_link(data, &((MD_SPAN_A_DETAIL *)detail)->href);
    } else if (type == MD_SPAN_IMG) {
        open_image(data, &((MD_SPAN_IMG_DETAIL *)detail)->src);
    }
    append_markup(data, SPANS[type].open);
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail G_GNUC_UNUSED, void *data)
{
    TexWriter *writer = data;
    writer->images -= type == MD_SPAN_IMG;
    append_markup(writer, SPANS[type].close);
    return 0;
}

static void append_entity(TexWriter *writer, const char *text, size_t size)
{
    static const char *const NAMED[][2] = {
        {"&nbsp;", "~"},          {"&ndash;", "--"},
        {"&mdash;", "---"},       {"&hellip;", "\\ldots{}"},
        {"&times;", "$\\times$"}, {"&le;", "$\\le$"},
        {"&ge;", "$\\ge$"},       {"&amp;", "\\&"},
        {"&lt;", "\\textless{}"}, {"&gt;", "\\textgreater{}"},
        {"&quot;", "\""},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(NAMED); index++) {
        if (strncmp(text, NAMED[index][0], size) == 0) {
            append_markup(writer, NAMED[index][1]);
            return;
        }
    }
    gunichar code = 0;
    if (text[1] == '#') {
        bool is_hex = g_ascii_tolower(text[2]) == 'x';
        code = g_ascii_strtoull(text + 2 + is_hex, NULL, is_hex ? 16 : 10);
    }
    if (code && g_unichar_validate(code)) {
        char letter[6];
        append_escaped(writer->out, letter, g_unichar_to_utf8(code, letter));
    } else {
        writer->lossy = true;
    }
}

/* Nothing can be escaped in there, and only its own end has a meaning. */
static void append_verbatim(TexWriter *writer, const char *text, size_t size)
{
    g_autoptr(GString) line = g_string_new_len(text, (gssize)size);
    text_replace_all(line, "\\end{verbatim}", "\\end {verbatim}");
    append_markup(writer, line->str);
}

static int write_text(MD_TEXTTYPE type, const char *text, MD_SIZE size, void *data)
{
    TexWriter *writer = data;
    if (writer->images > 0) {
        return 0;
    }
    if (type == MD_TEXT_HTML) {
        writer->lossy = true;
    } else if (type == MD_TEXT_BR) {
        append_markup(writer, "\\newline\n");
    } else if (type == MD_TEXT_ENTITY) {
        append_entity(writer, text, size);
    } else if (type == MD_TEXT_LATEXMATH) {
        g_string_append_len(writer->out, text, size);
    } else if (writer->in_verbatim) {
        append_verbatim(writer, text, size);
    } else {
        append_escaped(writer->out, text, size);
    }
    return 0;
}

char *tex_from_text(const char *text)
{
    GString *out = g_string_new(NULL);
    append_escaped(out, text, strlen(text));
    return g_string_free(out, FALSE);
}

char *tex_from_markdown(const char *markdown, bool *lossy)
{
    const MD_PARSER parser = {
        .flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS,
        .enter_block = enter_block,
        .leave_block = leave_block,
        .enter_span = enter_span,
        .leave_span = leave_span,
        .text = write_text,
    };
    if (!markdown_size_is_modest(markdown, parser.flags)) {
        *lossy = true;
        return tex_from_text(markdown);
    }
    TexWriter writer = {.out = g_string_new(NULL)};
    *lossy = md_parse(markdown, strlen(markdown), &parser, &writer) != 0 || writer.lossy;
    return g_strchomp(g_string_free(writer.out, FALSE));
}
