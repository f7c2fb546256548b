#include "base/notebook_cell.h"

#include "base/pattern.h"

/* The cell magics after which the rest of the cell is run once, as Python. */
#define RUNS_ITS_BODY "\\A\\s*%%(time|capture|prun)\\b"

/*
 * In turn: a statement that is only timed; a magic or a command, perhaps assigned; a call for help;
 * a command without its % or !; what reaches Colab's machine; and what the source's top stands for.
 */
#define IPYTHON_LINE                                                                       \
    "^(?<margin>\\s*+)(?:(?<target>[\\w.]+(?: *, *[\\w.]+)* *= *)?"                        \
    "(?:%time +(?<timed>\\S.*)|[%!].*)|"                                                   \
    "\\?.*|[\\w.*]+\\?\\?? *|"                                                             \
    "(?:ls|pwd) *|(?:pip3?|conda|cd|ls|mkdir) +(?!(?:if|in|is|and|or|not)\\b)[\\w/~].*|"   \
    "(?:from|import) google\\.colab\\b[^(]*|(?:drive\\.mount|files\\.download)\\(.*\\) *|" \
    "from IPython\\.display import display *|from __future__ import [^(]*)$"

/* What is still open at the end of a line. */
typedef struct {
    char quote[4];
    unsigned brackets;
    bool is_continued;
} OpenStatement;

static const char *scan_in_string(OpenStatement *open, const char *at)
{
    if (*at == '\\' && at[1]) {
        return at + 2;
    }
    size_t length = strlen(open->quote);
    if (strncmp(at, open->quote, length) != 0) {
        return at + 1;
    }
    open->quote[0] = '\0';
    return at + length;
}

static const char *scan_in_code(OpenStatement *open, const char *at)
{
    if (*at == '"' || *at == '\'') {
        size_t length = at[1] == *at && at[2] == *at ? 3 : 1;
        g_strlcpy(open->quote, at, length + 1);
        return at + length;
    }
    if (strchr("([{", *at)) {
        open->brackets++;
    } else if (strchr(")]}", *at) && open->brackets > 0) {
        open->brackets--;
    }
    return at + 1;
}

static void scan_line(OpenStatement *open, const char *line)
{
    const char *at = line;
    while (*at && (*open->quote || *at != '#')) {
        at = *open->quote ? scan_in_string(open, at) : scan_in_code(open, at);
    }
    open->is_continued = !*at && g_str_has_suffix(line, "\\");
    if (strlen(open->quote) == 1 && !open->is_continued) {
        open->quote[0] = '\0';
    }
}

static char *replace_ipython_line(const PatternMatch *match, const char *line)
{
    g_autofree char *margin = pattern_match_named(match, "margin");
    g_autofree char *target = pattern_match_named(match, "target");
    g_autofree char *timed = pattern_match_named(match, "timed");
    const char *rest = line + strlen(margin);
    if (timed) {
        return g_strconcat(margin, target ?: "", timed, NULL);
    }
    if (target) {
        return g_strconcat(margin, target, "None  # ", rest + strlen(target), NULL);
    }
    return g_strconcat(margin, *margin ? "pass  # " : "# ", rest, NULL);
}

static void *compile_ipython_line(void *unused G_GNUC_UNUSED)
{
    return pattern_compile(IPYTHON_LINE, PATTERN_UNICODE, NULL);
}

/* IPython takes the first line's indentation off all the lines. */
static void append_code(GString *source, char *const *lines)
{
    static GOnce ipython_line = G_ONCE_INIT;
    const Pattern *pattern = g_once(&ipython_line, compile_ipython_line, NULL);
    for (; *lines && !(*lines)[strspn(*lines, " \t")]; lines++) {
        g_string_append_c(source, '\n');
    }
    const char *first = *lines ?: "";
    size_t margin = strspn(first, " \t");
    OpenStatement open = {0};
    bool continues_magic = false;
    for (; *lines; lines++) {
        const char *line = *lines + (strncmp(*lines, first, margin) == 0 ? margin : 0);
        if (continues_magic) {
            g_string_append_printf(source, "# %s\n", line);
            continues_magic = g_str_has_suffix(line, "\\");
            continue;
        }
        bool is_inside = *open.quote || open.brackets > 0 || open.is_continued;
        g_autoptr(PatternMatch) match = is_inside ? NULL : pattern_find(pattern, line, -1);
        g_autofree char *code = match ? replace_ipython_line(match, line) : g_strdup(line);
        scan_line(&open, code);
        continues_magic = match && g_str_has_suffix(line, "\\") && !open.is_continued;
        g_string_append_printf(source, "%s\n", code);
    }
}

void notebook_cell_append(GString *source, const char *cell)
{
    g_auto(GStrv) lines = g_strsplit(cell, "\n", -1);
    /* Colab puts a form's title in a comment, which may come before the magic. */
    bool has_cell_magic = pattern_matches("\\A(\\s*+#.*+)*+\\s*%%", 0, cell);
    if (!has_cell_magic || pattern_matches(RUNS_ITS_BODY, 0, strstr(cell, "%%"))) {
        append_code(source, lines);
        return;
    }
    for (char **line = lines; *line; line++) {
        g_string_append_printf(source, "# %s\n", *line);
    }
}
