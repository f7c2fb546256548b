/*
 * With raw HTML off, md4c escapes every "<" and quote of the text, so each tag in its output is its
 * own and has a fixed form. That is what lets a pattern find all the addresses.
 */
#include "problem/statement/markdown.h"

#include "base/file.h"
#include "base/markdown_size.h"
#include "base/pattern.h"
#include "problem/statement/losses.h"

#include <md4c-html.h>

#define ADDRESSED_TAG "<a href=\"([^\"]*)\"|<img src=\"([^\"]*)\" alt=\"([^\"]*)\"[^>]*>"

enum { PART_HREF = 1, PART_SOURCE, PART_ALT };

static const char *const IMAGE_KINDS[] = {"png", "jpg", "jpeg", "svg", "gif", "webp", NULL};

typedef struct {
    const Bundle *files;
    Bundle *used;
    GArray *losses;
} LinkedFiles;

bool markdown_is_image(const char *name)
{
    g_autofree char *kind = g_ascii_strdown(file_extension(name), -1);
    return g_strv_contains(IMAGE_KINDS, kind);
}

static const BundleFile *find_with(const Bundle *files, const char *stem, const char *kind)
{
    g_autofree char *name = g_strconcat(stem, ".", kind, NULL);
    return bundle_find(files, name);
}

static const BundleFile *find_file(const Bundle *files, const char *address, bool for_image)
{
    g_autoptr(GString) escaped = g_string_new(address + (g_str_has_prefix(address, "./") ? 2 : 0));
    g_string_replace(escaped, "&amp;", "&", 0);
    g_autofree char *name = g_uri_unescape_string(escaped->str, NULL);
    if (!name) {
        return NULL;
    }
    const BundleFile *file = bundle_find(files, name);
    if (file || !for_image) {
        return file;
    }
    for (const char *const *kind = IMAGE_KINDS; !file && *kind; kind++) {
        file = find_with(files, name, *kind);
    }
    return file ?: find_with(files, name, "pdf");
}

static bool is_remote(const char *address)
{
    return pattern_matches("\\A(https?://|mailto:)", PATTERN_CASELESS, address);
}

/* What to write for `address`, or NULL to drop it. */
static char *resolve(const LinkedFiles *linked, const char *address, bool for_image)
{
    if (is_remote(address)) {
        return g_strdup(address);
    }
    const BundleFile *file = find_file(linked->files, address, for_image);
    if (!file) {
        return NULL;
    }
    bundle_put(linked->used, file->name, file->content);
    return g_uri_escape_string(file->name, "/", FALSE);
}

/* `address` is what `written` was resolved to. */
static void note_if_not_shown(const LinkedFiles *linked, const char *written, const char *address)
{
    g_autofree char *unescaped = g_uri_unescape_string(written, NULL);
    const char *name = unescaped ?: written;
    if (!address) {
        losses_add(linked->losses, name, "is not in the statement's folder, so it is not shown");
    } else if (is_remote(address)) {
        losses_add(linked->losses, name, "is on another site, so it is not shown");
    } else if (!markdown_is_image(address)) {
        losses_add(linked->losses, name, "is only a link on the page; save it as PNG or SVG");
    }
}

static void rewrite_tag(const PatternMatch *match, GString *html, void *data)
{
    g_autofree char *tag = pattern_match_group(match, 0);
    bool is_image = g_str_has_prefix(tag, "<img");
    g_autofree char *written = pattern_match_group(match, is_image ? PART_SOURCE : PART_HREF);
    g_autofree char *alt = is_image ? pattern_match_group(match, PART_ALT) : NULL;
    g_autofree char *address = resolve(data, written, is_image);
    if (is_image) {
        note_if_not_shown(data, written, address);
    }
    if (!address) {
        g_string_append(html, alt ?: "<a");
    } else if (!alt) {
        g_string_append_printf(html, "<a href=\"%s\"", address);
    } else if (is_remote(address) || markdown_is_image(address)) {
        g_string_append_printf(html, "<img src=\"%s\" alt=\"%s\">", address, alt);
    } else {
        g_string_append_printf(html, "<a href=\"%s\">%s</a>", address, *alt ? alt : address);
    }
}

static void append(const MD_CHAR *text, MD_SIZE size, void *html)
{
    g_string_append_len(html, text, size);
}

char *markdown_to_html(const char *markdown, const Bundle *files, Bundle *used, GArray *losses)
{
    unsigned flags =
        MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH;
    if (!markdown_size_is_modest(markdown, flags)) {
        return g_markup_printf_escaped("<pre>%s</pre>\n", markdown);
    }
    g_autoptr(GString) html = g_string_new(NULL);
    md_html(markdown, strlen(markdown), append, html, flags, 0);
    /* An entity may name a code point that UTF-8 does not have. */
    g_autofree char *valid = g_utf8_make_valid(html->str, (gssize)html->len);
    g_autoptr(Pattern) tags = pattern_compile(ADDRESSED_TAG, 0, NULL);
    LinkedFiles linked = {files, used, losses};
    return pattern_replace_with(tags, valid, rewrite_tag, &linked);
}
