#include "problem/statement/html.h"

#include "base/pattern.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown_write.h"

#include <libxml/HTMLparser.h>

enum { MAX_COLUMNS = 64, MAX_DEPTH = 100 };

/* As MathJax finds it. Two prices are not maths, since the second sign is before a digit. */
#define MATHS                                                                          \
    "\\\\\\((?<inline>.{1,2000}?)\\\\\\)|\\$\\$\\$(?<inline>[^$]+)\\$\\$\\$|"          \
    "\\[math\\](?<inline>.{1,2000}?)\\[/math\\]|\\\\\\[(?<display>.{1,2000}?)\\\\\\]|" \
    "\\$\\$(?<display>[^$]+)\\$\\$|\\$(?<inline>[^$\\s](?:[^$]*[^$\\s])?)\\$(?!\\d)"

#define UNSEEN_TAGS " head title style script template "
#define LOST_TAGS " iframe object embed applet video audio canvas svg math form input select "
#define CODE_TAGS " code tt kbd samp "
#define BLOCK_TAGS \
    " p div ul ol dl dt dd center section article header footer figure figcaption hr caption "

/* Passed by value, so what is set for an element ends with it. */
typedef struct {
    StatementFiles *files;
    const Pattern *spaces;
    const Pattern *maths;
    int depth;
    bool is_plain; /* for code: no Markdown, only the text */
    bool in_table;
} HtmlContext;

static bool is_one_of(const xmlNode *node, const char *tags)
{
    g_autofree char *word = g_strconcat(" ", (const char *)node->name, " ", NULL);
    return node->type == XML_ELEMENT_NODE && strstr(tags, word);
}

/* "" if it has none. */
static char *attribute(const xmlNode *node, const char *name)
{
    xmlChar *value = xmlGetProp(node, (const xmlChar *)name);
    char *copy = g_utf8_make_valid(value ? (const char *)value : "", -1);
    xmlFree(value);
    return g_strstrip(copy);
}

static int attribute_number(const xmlNode *node, const char *name, int most)
{
    g_autofree char *text = attribute(node, name);
    gint64 number = g_ascii_strtoll(text, NULL, 10);
    return (int)CLAMP(number, 1, most);
}

static void write_words(GString *out, const char *text, size_t length)
{
    g_autofree char *words = g_strndup(text, length);
    bool follows_space = out->len > 0 && g_ascii_isspace(out->str[out->len - 1]);
    markdown_write_text(out, follows_space ? g_strchug(words) : words);
}

static void write_text(HtmlContext context, const xmlNode *node, GString *out)
{
    g_autofree char *valid = g_utf8_make_valid((const char *)node->content ?: "", -1);
    if (context.is_plain) {
        g_string_append(out, valid);
        return;
    }
    g_autofree char *text = pattern_replace(context.spaces, valid, " ");
    size_t done = 0;
    for (PatternMatch *match = pattern_find(context.maths, text, -1); match;
         pattern_match_next(&match)) {
        g_autofree char *display = pattern_match_named(match, "display");
        g_autofree char *in_line = pattern_match_named(match, "inline");
        write_words(out, text + done, pattern_match_start(match, 0) - done);
        markdown_write_maths(out, display ?: in_line, display != NULL, context.in_table);
        done = pattern_match_end(match, 0);
    }
    write_words(out, text + done, strlen(text + done));
}

static void write_node(HtmlContext context, const xmlNode *node, GString *out);

static char *convert_children(HtmlContext context, const xmlNode *parent)
{
    GString *out = g_string_new(NULL);
    context.depth++;
    for (const xmlNode *child = parent->children; child; child = child->next) {
        write_node(context, child, out);
    }
    return g_string_free(out, FALSE);
}

/* The address of a picture that `source` holds; or else `source`. */
static char *save_embedded(StatementFiles *files, const char *source)
{
    g_autoptr(Pattern) start = pattern_compile(
        "\\Adata:image/(png|jpe?g|gif|webp|bmp|svg)[^,]{0,40};base64,", PATTERN_CASELESS, NULL);
    g_autoptr(PatternMatch) match = pattern_find(start, source, -1);
    if (!match) {
        return g_strdup(source);
    }
    g_autofree char *extension = pattern_match_group(match, 1);
    size_t size = 0;
    guchar *data = g_base64_decode(source + pattern_match_end(match, 0), &size);
    g_autoptr(GBytes) content = g_bytes_new_take(data, size);
    return g_strdup(pictures_add(files, extension, content)->name);
}

static void write_image(HtmlContext context, const xmlNode *node, GString *out)
{
    g_autofree char *source = attribute(node, "src");
    g_autofree char *address = save_embedded(context.files, source);
    g_autofree char *alt = g_strdelimit(attribute(node, "alt"), "\r\n", ' ');
    g_autofree char *width = attribute(node, "width");
    g_autofree char *size = NULL;
    if (pattern_matches("\\A\\d{1,4}(%|px)?\\z", 0, width)) {
        bool has_unit = !g_ascii_isdigit(width[strlen(width) - 1]);
        size = g_strconcat("width:", width, has_unit ? "" : "px", NULL);
    }
    g_autoptr(GString) inner = g_string_new(NULL);
    markdown_write_text(inner, alt);
    markdown_write_image(out, inner->str, address, size);
}

/* `rows_left` has, for each column, how many more rows a cell above it covers. */
static GPtrArray *convert_row(HtmlContext context, const xmlNode *row, int *rows_left)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (const xmlNode *cell = row->children; cell; cell = cell->next) {
        if (!is_one_of(cell, " td th ")) {
            continue;
        }
        while (cells->len < MAX_COLUMNS && rows_left[cells->len] > 0) {
            g_ptr_array_add(cells, g_strdup(""));
        }
        size_t first = cells->len;
        size_t end = first + attribute_number(cell, "colspan", MAX_COLUMNS);
        g_ptr_array_add(cells, convert_children(context, cell));
        for (size_t column = first; column < MIN(end, MAX_COLUMNS); column++) {
            rows_left[column] = attribute_number(cell, "rowspan", G_MAXINT);
            if (column > first) {
                g_ptr_array_add(cells, g_strdup(""));
            }
        }
    }
    for (size_t column = 0; column < MAX_COLUMNS; column++) {
        rows_left[column] -= rows_left[column] > 0;
    }
    return cells;
}

/* What is in no row, such as a caption, goes to `out`. */
static void collect_rows(HtmlContext context, const xmlNode *parent, GPtrArray *rows,
                         int *rows_left, GString *out)
{
    context.depth++;
    for (const xmlNode *child = parent->children; child; child = child->next) {
        if (is_one_of(child, " tr ")) {
            g_ptr_array_add(rows, convert_row(context, child, rows_left));
        } else if (is_one_of(child, " thead tbody tfoot ")) {
            collect_rows(context, child, rows, rows_left, out);
        } else {
            write_node(context, child, out);
        }
    }
}

static bool holds_table(const xmlNode *parent)
{
    for (const xmlNode *child = parent->children; child; child = child->next) {
        if (is_one_of(child, " table ") || holds_table(child)) {
            return true;
        }
    }
    return false;
}

static void write_table(HtmlContext context, const xmlNode *table, GString *out)
{
    context.in_table = true;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    int rows_left[MAX_COLUMNS] = {0};
    collect_rows(context, table, rows, rows_left, out);
    markdown_write_table(out, rows);
}

static void write_code(HtmlContext context, const xmlNode *node, GString *out)
{
    context.is_plain = true;
    g_autofree char *text = convert_children(context, node);
    if (!context.in_table && (is_one_of(node, " pre textarea ") || strchr(text, '\n'))) {
        return markdown_write_code_block(out, text);
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_string_append(out, line == lines ? "" : "\n");
        markdown_write_code(out, *line);
    }
}

static void write_script(HtmlContext context, const xmlNode *node, GString *out)
{
    context.is_plain = true;
    g_autofree char *text = convert_children(context, node);
    markdown_write_script(out, text, is_one_of(node, " sup "), context.in_table);
}

/* For the elements that do something with the Markdown of what they hold. */
static void write_container(HtmlContext context, const xmlNode *node, GString *out)
{
    g_autofree char *inner = convert_children(context, node);
    g_autofree char *address = attribute(node, "href");
    if (is_one_of(node, " b strong ")) {
        markdown_write_emphasis(out, "**", inner, 'a');
    } else if (is_one_of(node, " i em var u ")) {
        markdown_write_emphasis(out, "*", inner, 'a');
    } else if (is_one_of(node, " s del strike ")) {
        markdown_write_emphasis(out, "~~", inner, 'a');
    } else if (is_one_of(node, " a ") && *address) {
        markdown_write_link(out, g_strstrip(g_strdelimit(inner, "\n", ' ')), address);
    } else if (is_one_of(node, " h1 h2 h3 h4 h5 h6 ") && !context.in_table) {
        g_autofree char *mark = g_strnfill(g_ascii_digit_value((char)node->name[1]), '#');
        markdown_write_heading(out, mark, g_strdelimit(inner, "\n", ' '));
    } else if (is_one_of(node, " li ")) {
        markdown_write_block(out, is_one_of(node->parent, " ol ") ? "1. " : "-  ", "   ", inner);
    } else if (is_one_of(node, " blockquote ") && !context.in_table) {
        markdown_write_block(out, "> ", "> ", inner);
    } else if (is_one_of(node, BLOCK_TAGS "td th h1 h2 h3 h4 h5 h6 ")) {
        markdown_write_block(out, "", "", inner);
    } else {
        bool follows_space = out->len > 0 && g_ascii_isspace(out->str[out->len - 1]);
        g_string_append(out, inner + (follows_space && *inner == ' '));
    }
}

static void write_plain(HtmlContext context, const xmlNode *node, GString *out)
{
    g_autofree char *inner = convert_children(context, node);
    bool is_line = is_one_of(node, " p div ") && !g_str_has_suffix(inner, "\n");
    g_string_append(g_string_append(out, inner), is_line || is_one_of(node, " br ") ? "\n" : "");
}

static void write_node(HtmlContext context, const xmlNode *node, GString *out)
{
    if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) {
        return write_text(context, node, out);
    }
    if (node->type != XML_ELEMENT_NODE || is_one_of(node, UNSEEN_TAGS)) {
        return;
    }
    bool is_image = is_one_of(node, " img ");
    if (is_one_of(node, LOST_TAGS) || context.depth > MAX_DEPTH || (is_image && context.is_plain)) {
        g_autofree char *written = g_strconcat("<", (const char *)node->name, NULL);
        losses_add(context.files->losses, written, "… > is left out of the page");
    } else if (context.is_plain) {
        write_plain(context, node, out);
    } else if (is_image) {
        write_image(context, node, out);
    } else if (is_one_of(node, " br ")) {
        g_string_append(out, "  \n");
    } else if (is_one_of(node, CODE_TAGS "pre textarea ")) {
        write_code(context, node, out);
    } else if (is_one_of(node, " sup sub ")) {
        write_script(context, node, out);
    } else if (is_one_of(node, " table ") && !holds_table(node)) {
        /* One that holds another only lays out the page. */
        write_table(context, node, out);
    } else {
        write_container(context, node, out);
    }
}

char *html_to_markdown(const char *html, StatementFiles *files)
{
    xmlInitParser();
    int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                  HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    /* Before its version 2.14, libxml2 drops a "<" that begins no tag, which a browser shows. */
    g_autoptr(Pattern) less_than = pattern_compile("<(?![A-Za-z/!?])", 0, NULL);
    g_autofree char *escaped = pattern_replace(less_than, html, "&lt;");
    xmlDoc *document = htmlReadMemory(escaped, (int)strlen(escaped), NULL, "UTF-8", options);
    g_autoptr(Pattern) spaces = pattern_compile("\\s+", 0, NULL);
    g_autoptr(Pattern) maths = pattern_compile(MATHS, 0, NULL);
    HtmlContext context = {.files = files, .spaces = spaces, .maths = maths};
    GString *out = g_string_new(NULL);
    for (const xmlNode *node = document ? document->children : NULL; node; node = node->next) {
        write_node(context, node, out);
    }
    xmlFreeDoc(document);
    return g_strstrip(g_string_free(out, FALSE));
}
