#include "problem/statement/html.h"

#include "base/pattern.h"
#include "base/words.h"
#include "problem/statement/html_style.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown_write.h"

#include <libxml/HTMLparser.h>

enum {
    MAX_COLUMNS = 64,
    MAX_DEPTH = 200, /* libxml2 itself stops at 256 */
    MAX_INDENTS = 8,
    MAX_TEXT_BYTES = 1024 * 1024,
    ELEMENT_BYTES = 16, /* what an element or an empty cell counts as */
};

/* As MathJax finds it. Two prices are not maths, since the second sign is before a digit. */
#define BETWEEN(name, start, end) start "(?<" name ">(?:(?!" start ").)+?)" end
#define MATHS                                                                                      \
    BETWEEN("inline", "\\\\\\(", "\\\\\\)")                                                        \
    "|" BETWEEN("inline", "\\[math\\]", "\\[/math\\]") "|" BETWEEN(                                \
        "display", "\\\\\\[", "\\\\\\]") "|\\$\\$\\$(?<inline>[^$]+)\\$\\$\\$|"                    \
                                         "\\$\\$(?<display>[^$]+)\\$\\$|\\$(?<inline>[^$\\s](?:[^" \
                                         "$]*[^$\\s])?)\\$(?!\\d)"

#define UNSEEN_TAGS " head title style script template meta link xml "
#define LOST_TAGS " iframe object embed applet video audio canvas svg math form input select "
#define CODE_TAGS " code tt kbd samp "
#define BLOCK_TAGS \
    " p div ul ol dl dt dd center section article header footer figure figcaption hr caption "
#define PLAIN_TAGS                                                                               \
    " html body main span font a table thead tbody tfoot tr col colgroup small big abbr cite q " \
    "mark ins label nobr wbr dfn details summary address aside nav noscript "

/* Passed by value, so what is set for an element ends with it. */
typedef struct {
    StatementFiles *files;
    const Pattern *spaces;
    const Pattern *maths;
    GHashTable *classes;
    size_t *spent_bytes;
    int depth;
    int indents;
    bool is_plain; /* for code: no Markdown, only the text */
    bool in_table;
} HtmlContext;

static bool is_one_of(const xmlNode *node, const char *tags)
{
    return node->type == XML_ELEMENT_NODE && words_text_has(tags, (const char *)node->name);
}

static int attribute_number(const xmlNode *node, const char *name, int most)
{
    g_autofree char *text = html_style_attribute(node, name);
    gint64 number = g_ascii_strtoll(text, NULL, 10);
    return (int)CLAMP(number, 1, most);
}

static bool attribute_matches(const xmlNode *node, const char *name, const char *regex)
{
    g_autofree char *value = html_style_attribute(node, name);
    return *value && pattern_matches(regex, PATTERN_CASELESS, value);
}

static void note_loss(HtmlContext context, const xmlNode *node, const char *effect)
{
    g_autofree char *written = g_strconcat("<", (const char *)node->name, NULL);
    g_autofree char *rest = g_strconcat("… > ", effect, NULL);
    losses_add(context.files->losses, written, rest);
}

/* Also what MathJax has drawn, since its source is beside it, and an exported page's samples. */
static bool is_hidden(HtmlContext context, const xmlNode *node)
{
    return is_one_of(node, UNSEEN_TAGS) || html_style_of(node, context.classes).is_hidden ||
           attribute_matches(node, "class", "\\AMathJax|\\AMsoCommentReference|\\Ajudge-sample\\z");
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
    *context.spent_bytes += strlen(valid);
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
    g_autofree char *source = html_style_attribute(node, "src");
    g_autofree char *address = save_embedded(context.files, source);
    g_autofree char *alt = g_strdelimit(html_style_attribute(node, "alt"), "\r\n", ' ');
    g_autofree char *width = html_style_attribute(node, "width");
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
    for (const xmlNode *cell = row->children; cell && cells->len < MAX_COLUMNS * 2;
         cell = cell->next) {
        if (!is_one_of(cell, " td th ")) {
            continue;
        }
        while (cells->len < MAX_COLUMNS && rows_left[cells->len] > 0) {
            g_ptr_array_add(cells, g_strdup(""));
        }
        size_t first = cells->len;
        size_t end = first + attribute_number(cell, "colspan", MAX_COLUMNS);
        g_ptr_array_add(cells,
                        is_hidden(context, cell) ? g_strdup("") : convert_children(context, cell));
        for (size_t column = first; column < MIN(end, MAX_COLUMNS); column++) {
            rows_left[column] = attribute_number(cell, "rowspan", G_MAXINT);
            if (column > first) {
                g_ptr_array_add(cells, g_strdup(""));
            }
        }
    }
    *context.spent_bytes += cells->len * ELEMENT_BYTES;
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
        if (is_one_of(child, " tr ") && *context.spent_bytes < MAX_TEXT_BYTES &&
            !is_hidden(context, child)) {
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

static void write_raised(HtmlContext context, const xmlNode *node, char mark, GString *out)
{
    HtmlContext inside = context;
    inside.is_plain = true;
    g_autofree char *text = convert_children(inside, node);
    if (context.is_plain) {
        markdown_write_raised_as_text(out, mark, text);
    } else {
        markdown_write_raised(out, mark, text, context.in_table);
    }
}

/* As MathJax has it, or as a page that the judge has exported does. */
static bool holds_tex(const xmlNode *node)
{
    return is_one_of(node, " x-equation ") ||
           (is_one_of(node, " script ") && attribute_matches(node, "type", "\\Amath/tex"));
}

static void write_tex(HtmlContext context, const xmlNode *node, GString *out)
{
    context.is_plain = true;
    g_autofree char *tex = convert_children(context, node);
    markdown_write_maths(out, tex, attribute_matches(node, "type", "display"), context.in_table);
}

static char *text_of(const xmlNode *node)
{
    xmlChar *text = node ? xmlNodeGetContent(node) : NULL;
    char *copy = g_utf8_make_valid(text ? (const char *)text : "", -1);
    xmlFree(text);
    return copy;
}

static bool is_bullet(const xmlNode *node)
{
    g_autofree char *text = text_of(node);
    return pattern_matches("\\A[\\s\u00a0]*·[\\s\u00a0]*\\z", 0, text);
}

static const xmlNode *find_element(const xmlNode *parent, const char *tags)
{
    const xmlNode *found = NULL;
    for (const xmlNode *child = parent->children; child && !found; child = child->next) {
        found = is_one_of(child, tags) ? child : find_element(child, tags);
    }
    return found;
}

/*
 * KaTeX draws a formula twice, and the first time ends with its source. An editor may have taken
 * away the tags between those two, and then the source is found by the length of the second.
 */
static void write_pasted_katex(HtmlContext context, const xmlNode *node, GString *out)
{
    const xmlNode *annotation = find_element(node, " annotation ");
    g_autofree char *text = text_of(annotation ?: xmlFirstElementChild((xmlNode *)node));
    const char *tex = text;
    if (!annotation) {
        g_autofree char *drawn = text_of(xmlLastElementChild((xmlNode *)node));
        for (const char *at = drawn; *at && *tex; at = g_utf8_next_char(at)) {
            gunichar character = g_utf8_get_char(at);
            tex = g_unichar_isspace(character) || g_unichar_iszerowidth(character)
                      ? tex
                      : g_utf8_next_char(tex);
        }
        losses_add(context.files->losses, "class=\"katex\"",
                   "has lost its source, so the page has a guess at it; check the formulas");
    }
    *context.spent_bytes += strlen(text);
    markdown_write_maths(out, tex, false, context.in_table);
}

static void write_item(HtmlContext context, const xmlNode *node, const char *inner, GString *out)
{
    if (!is_one_of(node->parent, " ol ")) {
        return markdown_write_block(out, "-  ", "   ", inner);
    }
    if (attribute_matches(node->parent, "type", "[ai]")) {
        note_loss(context, node->parent, "is numbered 1, 2, 3 on the page");
    }
    g_autofree char *start = html_style_attribute(node->parent, "start");
    g_autofree char *mark =
        g_strconcat(pattern_matches("\\A\\d{1,6}\\z", 0, start) ? start : "1", ". ", NULL);
    g_autofree char *indent = g_strnfill(strlen(mark), ' ');
    markdown_write_block(out, mark, indent, inner);
}

/* For the elements that do something with the Markdown of what they hold. */
static void write_container(HtmlContext context, const xmlNode *node, GString *out)
{
    bool indents = is_one_of(node, " li blockquote ") && context.indents++ < MAX_INDENTS;
    g_autofree char *inner = convert_children(context, node);
    g_autofree char *address = html_style_attribute(node, "href");
    if (is_one_of(node, " b strong ")) {
        markdown_write_emphasis(out, "**", inner, 'a');
    } else if (is_one_of(node, " i em var u ")) {
        markdown_write_emphasis(out, "*", inner, 'a');
    } else if (is_one_of(node, " s del strike ") ||
               html_style_of(node, context.classes).is_struck) {
        markdown_write_emphasis(out, "~~", inner, 'a');
    } else if (is_one_of(node, " a ") && *address) {
        markdown_write_link(out, g_strstrip(g_strdelimit(inner, "\n", ' ')), address);
    } else if (is_one_of(node, " h1 h2 h3 h4 h5 h6 ") && !context.in_table) {
        g_autofree char *mark = g_strnfill(g_ascii_digit_value((char)node->name[1]), '#');
        markdown_write_heading(out, mark, g_strdelimit(inner, "\n", ' '));
    } else if (indents && is_one_of(node, " li ")) {
        write_item(context, node, inner, out);
    } else if (indents && !context.in_table) {
        markdown_write_block(out, "> ", "> ", inner);
    } else if (is_one_of(node, BLOCK_TAGS "td th h1 h2 h3 h4 h5 h6 li blockquote ")) {
        markdown_write_block(out, "", "", inner);
    } else {
        /* A word processor's own tags have a colon, and hold only text. */
        if (!is_one_of(node, PLAIN_TAGS) && !strchr((const char *)node->name, ':')) {
            note_loss(context, node, "is an unknown tag, so it is left out; write &lt; for <");
        }
        bool follows_space = out->len > 0 && g_ascii_isspace(out->str[out->len - 1]);
        g_string_append(out, inner + (follows_space && *inner == ' '));
    }
    if (is_one_of(node, " ol ") && !context.in_table) {
        markdown_write_list_end(out);
    }
}

static void write_plain(HtmlContext context, const xmlNode *node, GString *out)
{
    g_autofree char *inner = convert_children(context, node);
    bool is_line = is_one_of(node, " p div ") && !g_str_has_suffix(inner, "\n");
    g_string_append(g_string_append(out, inner), is_line || is_one_of(node, " br ") ? "\n" : "");
}

static void write_element(HtmlContext context, const xmlNode *node, GString *out)
{
    bool is_image = is_one_of(node, " img ");
    HtmlStyle style = html_style_of(node, context.classes);
    if (style.is_in_symbol_font && !is_bullet(node)) {
        losses_add(context.files->losses, "Symbol",
                   "is a font of other letters; type them as they are");
    }
    if (is_one_of(node, LOST_TAGS) || (is_image && context.is_plain)) {
        note_loss(context, node, "is left out of the page");
    } else if (attribute_matches(node, "class", "\\Akatex\\z")) {
        write_pasted_katex(context, node, out);
    } else if (style.raising_mark) {
        write_raised(context, node, style.raising_mark, out);
    } else if (context.is_plain) {
        write_plain(context, node, out);
    } else if (is_image) {
        write_image(context, node, out);
    } else if (is_one_of(node, " br ")) {
        g_string_append(out, "  \n");
    } else if (is_one_of(node, CODE_TAGS "pre textarea ")) {
        write_code(context, node, out);
    } else if (is_one_of(node, " table ") && !holds_table(node)) {
        /* One that holds another only lays out the page. */
        write_table(context, node, out);
    } else {
        write_container(context, node, out);
    }
}

static void write_node(HtmlContext context, const xmlNode *node, GString *out)
{
    *context.spent_bytes += ELEMENT_BYTES;
    if (*context.spent_bytes > MAX_TEXT_BYTES || context.depth > MAX_DEPTH) {
        return losses_add(context.files->losses, "its text",
                          context.depth > MAX_DEPTH
                              ? "is cut off where tags are nested too deeply; close them"
                              : "is cut off after 1 MiB");
    }
    if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) {
        write_text(context, node, out);
    } else if (holds_tex(node)) {
        write_tex(context, node, out);
    } else if (node->type == XML_ELEMENT_NODE && !is_hidden(context, node)) {
        write_element(context, node, out);
    }
}

char *html_to_markdown(const char *html, StatementFiles *files)
{
    xmlInitParser();
    int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                  HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    /* Before its version 2.14, libxml2 drops a "<" that begins no tag, which a browser shows. */
    g_autoptr(Pattern) less_than = pattern_compile("<(?![A-Za-z/!?])", 0, NULL);
    g_autoptr(Pattern) office_condition = pattern_compile("<!\\[(if|endif)[^]<>]*\\]>", 0, NULL);
    g_autofree char *unconditional = pattern_replace(office_condition, html, "");
    g_autofree char *escaped = pattern_replace(less_than, unconditional, "&lt;");
    xmlDoc *document = htmlReadMemory(escaped, (int)strlen(escaped), NULL, "UTF-8", options);
    g_autoptr(Pattern) spaces = pattern_compile("\\s+", 0, NULL);
    g_autoptr(Pattern) maths = pattern_compile(MATHS, 0, NULL);
    g_autoptr(GHashTable) classes = html_style_read_classes(html);
    size_t spent_bytes = 0;
    HtmlContext context = {.files = files,
                           .spaces = spaces,
                           .maths = maths,
                           .classes = classes,
                           .spent_bytes = &spent_bytes};
    GString *out = g_string_new(NULL);
    for (const xmlNode *node = document ? document->children : NULL; node; node = node->next) {
        write_node(context, node, out);
    }
    xmlFreeDoc(document);
    return g_strstrip(g_string_free(out, FALSE));
}
