#include "problem/formats/coderunner/question_text.h"

#include "base/pattern.h"
#include "problem/statement/markdown_write.h"

enum { MAX_DEPTH = 32, MAX_HTML_BYTES = 256 * 1024 };

#define PART "(?s)<!--.*?-->|<(?<closes>/)?(?<tag>[a-zA-Z][\\w:]*)[^<>]*>|[^<]+|<"

static const char *const KNOWN_TAGS[] = {
    "p", "div", "span", "font", "u",  "br", "pre", "code", "tt", "kbd", "b",  "strong",
    "i", "em",  "ul",   "ol",   "li", "h1", "h2",  "h3",   "h4", "h5",  "h6", NULL,
};

static const char *const ENTITIES[][2] = {
    {"lt", "<"},    {"gt", ">"},    {"amp", "&"},   {"quot", "\""},  {"apos", "'"},  {"nbsp", " "},
    {"le", "≤"},    {"ge", "≥"},    {"ndash", "–"}, {"mdash", "—"},  {"times", "×"}, {"lsquo", "‘"},
    {"rsquo", "’"}, {"ldquo", "“"}, {"rdquo", "”"}, {"hellip", "…"},
};

typedef struct {
    PatternMatch *part; /* the next one, or NULL at the end */
    Pattern *entity;
    Pattern *spaces;
    unsigned depth;
    bool is_lost; /* something has no form in Markdown */
} HtmlReader;

static void replace_entity(const PatternMatch *match, GString *result, void *data)
{
    g_autofree char *name = pattern_match_group(match, 1);
    for (size_t index = 0; index < G_N_ELEMENTS(ENTITIES); index++) {
        if (strcmp(name, ENTITIES[index][0]) == 0) {
            g_string_append(result, ENTITIES[index][1]);
            return;
        }
    }
    bool is_hex = g_ascii_tolower(name[1]) == 'x';
    gunichar number =
        *name == '#' ? g_ascii_strtoull(name + 1 + is_hex, NULL, is_hex ? 16 : 10) : 0;
    if (number > 0 && g_unichar_validate(number)) {
        g_string_append_unichar(result, number);
    } else {
        ((HtmlReader *)data)->is_lost = true;
    }
}

static bool is_any(const char *tag, const char *regex)
{
    g_autofree char *whole = g_strconcat("\\A(", regex, ")\\z", NULL);
    return pattern_matches(whole, 0, tag);
}

static void write_text(HtmlReader *reader, GString *out, const char *html, bool is_code)
{
    g_autofree char *spaced = is_code ? g_strdup(html) : pattern_replace(reader->spaces, html, " ");
    g_autofree char *text = pattern_replace_with(reader->entity, spaced, replace_entity, reader);
    if (is_code) {
        g_string_append(out, text);
    } else {
        bool starts_line = out->len > 0 && out->str[out->len - 1] == '\n';
        markdown_write_text(out, starts_line ? g_strchug(text) : text);
    }
}

static void write_element(GString *out, const char *tag, const char *parent, char *inner)
{
    if (is_any(tag, "pre")) {
        markdown_write_code_block(out, inner);
    } else if (is_any(tag, "code|tt|kbd")) {
        markdown_write_code(out, inner);
    } else if (is_any(tag, "b|strong|i|em")) {
        markdown_write_emphasis(out, is_any(tag, "i|em") ? "*" : "**", inner, ' ');
    } else if (is_any(tag, "h\\d")) {
        markdown_write_heading(out, "###", g_strstrip(inner));
    } else if (is_any(tag, "li")) {
        markdown_write_block(out, is_any(parent, "ol") ? "1. " : "-  ", "   ", g_strstrip(inner));
    } else if (is_any(tag, "p|div|ul|ol")) {
        markdown_write_block(out, "", "", g_strstrip(inner));
    } else {
        g_string_append(out, inner);
    }
}

static void read_content(HtmlReader *reader, GString *out, const char *parent, bool is_code);

static void read_element(HtmlReader *reader, GString *out, const char *tag, const char *parent,
                         bool is_code)
{
    if (strcmp(tag, "br") == 0) {
        g_string_append(out, is_code ? "\n" : "  \n");
        return;
    }
    if (!g_strv_contains(KNOWN_TAGS, tag) || reader->depth == MAX_DEPTH) {
        reader->is_lost = true;
        return;
    }
    g_autoptr(GString) inner = g_string_new(NULL);
    reader->depth++;
    read_content(reader, inner, tag, is_code || is_any(tag, "pre|code|tt|kbd"));
    reader->depth--;
    if (is_code) {
        g_string_append(out, inner->str);
    } else {
        write_element(out, tag, parent, inner->str);
    }
}

/* Up to the tag that closes `parent`. */
static void read_content(HtmlReader *reader, GString *out, const char *parent, bool is_code)
{
    while (reader->part && !reader->is_lost) {
        g_autofree char *text = pattern_match_group(reader->part, 0);
        g_autofree char *closes = pattern_match_named(reader->part, "closes");
        g_autofree char *written = pattern_match_named(reader->part, "tag");
        g_autofree char *tag = written ? g_ascii_strdown(written, -1) : NULL;
        pattern_match_next(&reader->part);
        if (closes && g_strcmp0(tag, parent) == 0) {
            return;
        }
        if (tag && !closes) {
            read_element(reader, out, tag, parent, is_code);
        } else if (!tag && !g_str_has_prefix(text, "<!--")) {
            write_text(reader, out, text, is_code);
        }
    }
}

char *question_text_to_markdown(const char *html)
{
    if (strlen(html) > MAX_HTML_BYTES) {
        return NULL;
    }
    g_autoptr(Pattern) part = pattern_compile(PART, 0, NULL);
    g_autoptr(Pattern) entity = pattern_compile("&(#?\\w+);", 0, NULL);
    g_autoptr(Pattern) spaces = pattern_compile("\\s+", 0, NULL);
    HtmlReader reader = {pattern_find(part, html, -1), entity, spaces, .depth = 0};
    g_autoptr(GString) out = g_string_new(NULL);
    read_content(&reader, out, "", false);
    g_clear_pointer(&reader.part, pattern_match_free);
    return reader.is_lost ? NULL : g_strconcat(g_strstrip(out->str), "\n", NULL);
}
