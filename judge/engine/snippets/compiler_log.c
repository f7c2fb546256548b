#include "engine/snippets/compiler_log.h"

#include "engine/snippets/snippet_language.h"

#define QUOTE "(?:['`]|‘)"
#define NAME "(?:[\\w:.]+(?:::|\\.))?(?<name>\\w+)"

/* The first is the box's notice that a part of the log is missing. */
#define ENDS_PART "^\\[\\d+ bytes left out\\]|^collect2:|^\\d+ errors?$"
#define REPORTS_ERROR "^\\S.*(: (fatal )?error: |undefined reference to)"

static const char MISSING[] =
    "error: (implicit declaration of function|unknown type name|too \\w+ arguments to function|"
    "no matching function for call to) " QUOTE "(?:[^('’\\n]* )?" NAME "|"
    "no member named " QUOTE NAME "|"
    "undefined reference to " QUOTE NAME "|"
    "error: " QUOTE "(?:[^('’\\n]* )?" NAME "\\S* (undeclared|was not declared|is not a member|"
    "has not been declared|does not name a type|is private)|"
    "^ +symbol: +\\w+ " NAME "|"
    "error: (method|constructor|no suitable \\w+ found for) " NAME "|"
    "error: " NAME "\\S* has private access";

char *compiler_log_rejection(const char *log, size_t index)
{
    g_autoptr(Pattern) mention =
        pattern_compile("^\\S.*?\\b" SNIPPET_NAME "(\\d+)|^" SNIPPET_NAME "(\\d+)", 0, NULL);
    g_auto(GStrv) lines = g_strsplit(log ?: "", "\n", -1);
    g_autoptr(GString) own = g_string_new(NULL);
    bool is_own = false;
    for (char **line = lines; *line; line++) {
        g_autoptr(PatternMatch) match = pattern_find(mention, *line, -1);
        if (match) {
            g_autofree char *number =
                pattern_match_group(match, 1) ?: pattern_match_group(match, 2);
            is_own = g_ascii_strtoull(number, NULL, 10) == index;
        } else if (is_own && pattern_matches(ENDS_PART, 0, *line)) {
            is_own = false;
        }
        if (is_own) {
            g_string_append_printf(own, "%s\n", *line);
        }
    }
    if (!pattern_matches(REPORTS_ERROR, PATTERN_MULTILINE, own->str)) {
        return NULL;
    }
    return g_strchomp(g_strdup(own->str));
}

char *compiler_log_missing_name(const char *rejection)
{
    g_autoptr(Pattern) pattern = pattern_compile(MISSING, PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, rejection, -1);
    return match ? pattern_match_named(match, "name") : NULL;
}
