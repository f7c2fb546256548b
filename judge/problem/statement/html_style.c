#include "problem/statement/html_style.h"

#include "base/pattern.h"

enum { MAX_DECLARATION_BYTES = 4096, MAX_CLASSES = 32 };

char *html_style_attribute(const xmlNode *element, const char *name)
{
    xmlChar *value = xmlGetProp(element, (const xmlChar *)name);
    char *copy = g_utf8_make_valid(value ? (const char *)value : "", -1);
    xmlFree(value);
    return g_strstrip(copy);
}

static void add_rule(GHashTable *classes, const char *selectors, const char *declarations)
{
    g_autoptr(Pattern) selector =
        pattern_compile("(?:\\A|,)\\s*\\w*\\.([\\w-]+)\\s*(?=,|\\z)", 0, NULL);
    for (PatternMatch *match = pattern_find(selector, selectors, -1); match;
         pattern_match_next(&match)) {
        char *name = pattern_match_group(match, 1);
        g_hash_table_insert(classes, name,
                            g_strdup_printf("%.*s;%.*s", MAX_DECLARATION_BYTES, declarations,
                                            MAX_DECLARATION_BYTES,
                                            (char *)g_hash_table_lookup(classes, name) ?: ""));
    }
}

GHashTable *html_style_read_classes(const char *html)
{
    GHashTable *classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(Pattern) sheet =
        pattern_compile("<style[^<>]*>((?:[^<]++|<!--)*+)", PATTERN_CASELESS, NULL);
    /* Word puts a comment, or the start of one in HTML, before its rules. */
    g_autoptr(Pattern) comment = pattern_compile("/\\*[^*]*+\\*/|<!--", 0, NULL);
    g_autoptr(Pattern) rule = pattern_compile("(?<=\\A|[{}])([^{}]++)\\{([^{}]*+)\\}", 0, NULL);
    for (PatternMatch *found = pattern_find(sheet, html, -1); found; pattern_match_next(&found)) {
        g_autofree char *written = pattern_match_group(found, 1);
        g_autofree char *css = pattern_replace(comment, written, "");
        for (PatternMatch *match = pattern_find(rule, css, -1); match; pattern_match_next(&match)) {
            g_autofree char *selectors = pattern_match_group(match, 1);
            g_autofree char *declarations = pattern_match_group(match, 2);
            add_rule(classes, selectors, declarations);
        }
    }
    return classes;
}

/* In lower case, and without spaces or quotes. */
static char *gather_declarations(const xmlNode *element, GHashTable *classes)
{
    g_autofree char *own = html_style_attribute(element, "style");
    g_autofree char *class = html_style_attribute(element, "class");
    g_autofree char *face = html_style_attribute(element, "face");
    g_autoptr(GString) all = g_string_new(own);
    g_auto(GStrv) names = g_strsplit(class, " ", MAX_CLASSES);
    for (char **name = names; *name; name++) {
        g_string_append_printf(all, ";%s", (char *)g_hash_table_lookup(classes, *name) ?: "");
    }
    g_string_append_printf(all, ";font-family:%s", face);
    GString *compact = g_string_new(NULL);
    for (const char *at = all->str; *at; at++) {
        if (!g_ascii_isspace(*at) && !strchr("\"'", *at)) {
            g_string_append_c(compact, g_ascii_tolower(*at));
        }
    }
    return g_string_free(compact, FALSE);
}

static bool is_named(const xmlNode *element, const char *name)
{
    return strcmp((const char *)element->name, name) == 0;
}

static char find_raising_mark(const xmlNode *element, const char *css)
{
    const char *word_raise = strstr(css, "mso-text-raise:");
    double points = word_raise ? g_ascii_strtod(word_raise + strlen("mso-text-raise:"), NULL) : 0;
    /* Word also lowers the pictures of its formulas in this way. */
    bool has_only_text = !xmlFirstElementChild((xmlNode *)element);
    if (is_named(element, "sup") || strstr(css, "vertical-align:super") ||
        (points > 0 && has_only_text)) {
        return '^';
    }
    bool is_lowered = strstr(css, "vertical-align:sub") || (points < 0 && has_only_text);
    return is_lowered || is_named(element, "sub") ? '_' : '\0';
}

HtmlStyle html_style_of(const xmlNode *element, GHashTable *classes)
{
    g_autofree char *css = gather_declarations(element, classes);
    return (HtmlStyle){
        .is_hidden = xmlHasProp(element, (const xmlChar *)"hidden") ||
                     strstr(css, "display:none") || strstr(css, "visibility:hidden") ||
                     strstr(css, "mso-element:comment"),
        .is_struck = strstr(css, "line-through") != NULL,
        .is_in_symbol_font = strstr(css, "font-family:symbol") != NULL,
        .raising_mark = find_raising_mark(element, css),
    };
}
