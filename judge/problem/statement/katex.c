#include "problem/statement/katex.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/words.h"
#include "problem/statement/losses.h"

FILE_EMBED(KATEX_SCRIPT, "/usr/share/javascript/katex/katex.min.js");

const char *katex_script(void)
{
    return KATEX_SCRIPT;
}

/* The script has each name that it knows as a string: "\\frac" for a command, or "cases". */
static void *collect_names(void *unused G_GNUC_UNUSED)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Pattern) string =
        pattern_compile("\"\\\\?(\\\\?[A-Za-z]+\\*?)(?=\")", PATTERN_BYTES, NULL);
    for (PatternMatch *match = pattern_find(string, KATEX_SCRIPT, -1); match;
         pattern_match_next(&match)) {
        g_hash_table_add(names, pattern_match_group(match, 1));
    }
    /* These work only where a page trusts its maths. */
    for (const char *const *name = WORDS("\\includegraphics", "\\href", "\\url"); *name; name++) {
        g_hash_table_remove(names, *name);
    }
    return names;
}

void katex_check(const char *tex, GArray *losses)
{
    static GOnce once = G_ONCE_INIT;
    /* It may define commands of its own. */
    if (!losses || !strchr(tex, '\\') || strstr(tex, "def\\") || strstr(tex, "newcommand")) {
        return;
    }
    GHashTable *names = g_once(&once, collect_names, NULL);
    g_autoptr(Pattern) use =
        pattern_compile("\\\\begin\\{([^{}]*)\\}|(\\\\[A-Za-z]+)|\\\\.", 0, NULL);
    for (PatternMatch *match = pattern_find(use, tex, -1); match; pattern_match_next(&match)) {
        g_autofree char *name = pattern_match_group(match, 1) ?: pattern_match_group(match, 2);
        if (name && !g_hash_table_contains(names, name)) {
            g_autofree char *written = pattern_match_group(match, 0);
            losses_add(losses, written, "is unknown in maths, so the page shows it as it is typed");
        }
    }
}
