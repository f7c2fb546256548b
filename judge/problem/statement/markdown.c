/*
 * With raw HTML off, md4c escapes every "<" and quote of the text, so each tag in its output is its
 * own and has a fixed form. That is what lets a pattern find all the addresses.
 */
#include "problem/statement/markdown.h"

#include "base/file.h"
#include "base/markdown_size.h"
#include "base/pattern.h"
#include "base/text.h"
#include "problem/statement/katex.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown_write.h"

#include <md4c-html.h>

#define LINK_TAG "<a href=\"(?<href>[^\"]*)\""
#define IMAGE_TAG                                                          \
    "(?<paragraph><p>)?<img src=\"(?<src>[^\"]*)\" alt=\"(?<alt>[^\"]*)\"" \
    "(?: title=\"(?<title>[^\"]*)\")?[^>]*>"
#define EQUATION "<x-equation[^>]*>(?<tex>[^<]*)"
#define SIZE "(width|height|zoom):[0-9.]{1,12}(%|cm|mm|in|pt|em|px)?"

static bool is_remote(const char *address)
{
    return pattern_matches("\\A(https?://|mailto:)", PATTERN_CASELESS, address);
}

/* The name of the file that an address in the HTML means. */
static char *unescape(const char *address)
{
    g_autoptr(GString) escaped = g_string_new(address + (g_str_has_prefix(address, "./") ? 2 : 0));
    text_replace_all(escaped, "&amp;", "&");
    text_replace_all(escaped, "&#x27;", "'");
    return g_uri_unescape_string(escaped->str, NULL) ?: g_strdup(escaped->str);
}

/* Returns its address. */
static char *use_file(StatementFiles *files, const BundleFile *file)
{
    bundle_put(files->used, file->name, file->content);
    return g_uri_escape_string(file->name, "/", FALSE);
}

static void write_link(StatementFiles *files, const char *written, GString *html)
{
    g_autofree char *name = unescape(written);
    const BundleFile *file = bundle_find(files->all, name);
    if (is_remote(written)) {
        g_string_append_printf(html, "<a href=\"%s\"", written);
    } else if (file) {
        g_autofree char *address = use_file(files, file);
        g_string_append_printf(html, "<a href=\"%s\"", address);
    } else {
        g_string_append(html, "<a");
        if (*written && *written != '#') {
            losses_add(files->losses, name, "is not in the statement's folder, so it is no link");
        }
    }
}

/* A picture to show, or else a file to link to, or NULL. */
static const BundleFile *find_picture(StatementFiles *files, const char *name)
{
    const BundleFile *file = pictures_find(files->all, name);
    if (!file) {
        losses_add(files->losses, name, "is not in the statement's folder, so it is not shown");
    } else if (g_ascii_strcasecmp(file_extension(file->name), "pdf") == 0) {
        return files->renderer ? pictures_from_pdf(files, file->content, name) ?: file : file;
    } else if (!pictures_is_image(file->name)) {
        losses_add(files->losses, name, "is only a link on the page; save it as PNG, SVG or PDF");
    }
    return file;
}

/* `size` may be NULL. */
static void write_image(StatementFiles *files, const char *written, const char *alt,
                        const char *size, GString *html)
{
    g_autofree char *name = unescape(written);
    if (is_remote(written)) {
        losses_add(files->losses, name, "is on another site, so it is not shown");
        g_string_append_printf(html, "<img src=\"%s\" alt=\"%s\">", written, alt);
        return;
    }
    const BundleFile *file = find_picture(files, name);
    g_autofree char *address = file ? use_file(files, file) : NULL;
    if (!file) {
        g_string_append(html, alt);
    } else if (!pictures_is_image(file->name)) {
        g_string_append_printf(html, "<a href=\"%s\">%s</a>", address, *alt ? alt : address);
    } else if (size) {
        g_string_append_printf(html, "<img src=\"%s\" alt=\"%s\" style=\"%s\">", address, alt,
                               size);
    } else {
        g_string_append_printf(html, "<img src=\"%s\" alt=\"%s\">", address, alt);
    }
}

static void rewrite_image(const PatternMatch *match, StatementFiles *files, GString *html)
{
    g_autofree char *paragraph = pattern_match_named(match, "paragraph");
    g_autofree char *written = pattern_match_named(match, "src");
    g_autofree char *alt = pattern_match_named(match, "alt");
    g_autofree char *title = pattern_match_named(match, "title") ?: g_strdup("");
    if (paragraph && pattern_matches("\\A" MARKDOWN_ILLUSTRATION SIZE "\\z", 0, title)) {
        g_string_append_printf(html, "<p class=\"illustration\" style=\"%s\">",
                               title + strlen(MARKDOWN_ILLUSTRATION));
    } else if (paragraph) {
        g_string_append(html, paragraph);
    }
    write_image(files, written, alt, pattern_matches("\\A" SIZE "\\z", 0, title) ? title : NULL,
                html);
}

static void rewrite_tag(const PatternMatch *match, GString *html, void *data)
{
    StatementFiles *files = data;
    g_autofree char *href = pattern_match_named(match, "href");
    g_autofree char *tex = pattern_match_named(match, "tex");
    if (href) {
        write_link(files, href, html);
    } else if (tex) {
        g_autofree char *whole = pattern_match_group(match, 0);
        g_string_append(html, whole);
        katex_check(tex, files->losses);
    } else {
        rewrite_image(match, files, html);
    }
}

static void append(const MD_CHAR *text, MD_SIZE size, void *html)
{
    g_string_append_len(html, text, size);
}

static void spell_out_bars(const PatternMatch *match, GString *line, void *data G_GNUC_UNUSED)
{
    g_autofree char *maths = pattern_match_group(match, 0);
    g_autoptr(Pattern) bar = pattern_compile("(?<!\\\\)\\|", 0, NULL);
    g_autofree char *spelled = pattern_replace(bar, maths, "\\vert{}");
    g_string_append(line, spelled);
}

static void protect_row(const PatternMatch *match, GString *text, void *maths)
{
    g_autofree char *row = pattern_match_group(match, 0);
    g_autofree char *protected = pattern_replace_with(maths, row, spell_out_bars, NULL);
    g_string_append(text, protected);
}

/* md4c would end a table's cell at a bar in its maths, and drop what is then past the last cell. */
static char *protect_maths_in_tables(const char *markdown)
{
    g_autoptr(Pattern) row = pattern_compile("^```(?s:.*?)(^```|\\z)(*SKIP)(*FAIL)|^\\|.*\\$.*",
                                             PATTERN_MULTILINE, NULL);
    g_autoptr(Pattern) maths = pattern_compile(
        "`[^`]*`(*SKIP)(*FAIL)|(?<!\\\\)\\$[^$\\s](?:[^$]*[^$\\s])?\\$(?!\\d)", 0, NULL);
    return pattern_replace_with(row, markdown, protect_row, maths);
}

/* An author's notes, in HTML that md4c has escaped. Code may show one. */
static char *remove_comments(const char *html)
{
    g_autoptr(Pattern) comment = pattern_compile("(?s)(<code[^<]*|<[^>]*>)(*SKIP)(*FAIL)|&lt;!--(?:"
                                                 "[^&]++|&(?!lt;!--|gt;)|(?<!--)&gt;)*+&gt;",
                                                 0, NULL);
    return pattern_replace(comment, html, "");
}

char *markdown_to_html(const char *markdown, StatementFiles *files)
{
    unsigned flags =
        MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH;
    if (!markdown_size_is_modest(markdown, flags)) {
        return g_markup_printf_escaped("<pre>%s</pre>\n", markdown);
    }
    g_autoptr(GString) html = g_string_new(NULL);
    g_autofree char *protected = protect_maths_in_tables(markdown);
    md_html(protected, strlen(protected), append, html, flags, 0);
    /* An entity may name a code point that UTF-8 does not have. */
    g_autofree char *valid = g_utf8_make_valid(html->str, (gssize)html->len);
    g_autoptr(Pattern) tags = pattern_compile(LINK_TAG "|" IMAGE_TAG "|" EQUATION, 0, NULL);
    g_autofree char *shown = remove_comments(valid);
    g_autofree char *linked = pattern_replace_with(tags, shown, rewrite_tag, files);
    /* The first choice passes over tags, so that none is put in an attribute. */
    g_autoptr(Pattern) line_break =
        pattern_compile("<[^>]*>(*SKIP)(*FAIL)|" MARKDOWN_LINE_BREAK, 0, NULL);
    return pattern_replace(line_break, linked, "<br>");
}

char *markdown_without_additions(const char *markdown)
{
    g_autoptr(Pattern) addition = pattern_compile(
        MARKDOWN_LINE_BREAK "| \"(" MARKDOWN_ILLUSTRATION ")?" SIZE "\"(?=\\))", 0, NULL);
    return pattern_replace(addition, markdown, " ");
}
