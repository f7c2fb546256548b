#include "problem/formats/classroom/javascript_regex.h"

#include "base/pattern.h"

#define ESCAPE "\\\\(?:u[0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2}|c[A-Za-z]|k<|[\\s\\S])"
#define CLASS "\\[(?:[^\\]\\\\]|\\\\[\\s\\S])*+\\]"
#define SPACES "\\s\\p{Z}\\x{feff}"

/* PCRE2 would accept these: flags, other kinds of group, verbs and possessive repeats. */
#define NOT_JAVASCRIPT \
    "(?:" ESCAPE "|" CLASS ")(*SKIP)(*FAIL)|\\(\\?[^:=!<]|\\(\\*|(?:[*+?]|\\{\\d+,?\\d*\\})\\+"

/* A letter that means nothing after a backslash stands for itself. */
static void append_escape(GString *result, const char *escape)
{
    bool is_long = escape[1] && escape[2];
    if (escape[1] == 'u' && is_long) {
        g_string_append_printf(result, "\\x{%s}", escape + 2);
    } else if (escape[1] == 'v') {
        g_string_append(result, "\\x0b");
    } else if (g_ascii_isalpha(escape[1]) && !is_long && !strchr("bBdDfnrsStwW", escape[1])) {
        g_string_append(result, escape + 1);
    } else {
        g_string_append(result, escape);
    }
}

/* A dash beside a set such as \w makes no range. */
static void replace_in_class(const PatternMatch *match, GString *result, void *data G_GNUC_UNUSED)
{
    g_autofree char *found = pattern_match_group(match, 0);
    if (*found != '\\') {
        g_string_append_printf(result, "\\%s", found);
    } else if (strcmp(found, "\\s") == 0) {
        g_string_append(result, SPACES "\\s");
    } else {
        append_escape(result, found);
    }
}

static void append_class(GString *result, const char *class)
{
    if (strcmp(class, "[]") == 0) {
        g_string_append(result, "[^\\s\\S]");
    } else if (strcmp(class, "[^]") == 0) {
        g_string_append(result, "[\\s\\S]");
    } else {
        g_autoptr(Pattern) special =
            pattern_compile(ESCAPE "|[[:.=]|(?<=\\\\[dDsSwW])-|-(?=\\\\[dDsSwW])", 0, NULL);
        g_autofree char *rest = pattern_replace_with(special, class + 1, replace_in_class, NULL);
        g_string_append_printf(result, "[%s", rest);
    }
}

static void replace(const PatternMatch *match, GString *result, void *data G_GNUC_UNUSED)
{
    g_autofree char *found = pattern_match_group(match, 0);
    if (*found == '[') {
        append_class(result, found);
    } else if (*found == '.') {
        g_string_append(result, "[^\\r\\n\\x{2028}\\x{2029}]");
    } else if (*found == '{') {
        g_string_append(result, "\\{");
    } else if (strcmp(found, "\\s") == 0) {
        g_string_append(result, "[" SPACES "]");
    } else if (strcmp(found, "\\S") == 0) {
        g_string_append(result, "[^" SPACES "]");
    } else {
        append_escape(result, found);
    }
}

char *javascript_regex_translate(const char *regex, GError **error)
{
    if (pattern_matches(NOT_JAVASCRIPT, 0, regex)) {
        error_input(error, "JavaScript has no such pattern, so on GitHub nobody passes");
        return NULL;
    }
    g_autoptr(Pattern) special =
        pattern_compile(ESCAPE "|" CLASS "|\\.|\\{(?!\\d+,?\\d*\\})", 0, NULL);
    g_autofree char *translated = pattern_replace_with(special, regex, replace, NULL);
    g_autoptr(Pattern) compiled = pattern_compile_timed(translated, true, error);
    return compiled ? g_steal_pointer(&translated) : NULL;
}
