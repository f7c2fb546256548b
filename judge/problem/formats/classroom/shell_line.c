#include "problem/formats/classroom/shell_line.h"

#include "base/pattern.h"

enum { MAX_LINE_BYTES = 10000 };

/* As at the end of a pattern. */
#define PLAIN_DOLLAR "\\$(?![\\w({@*#?$!'-])"

/* What the shell takes literally. */
#define QUOTED \
    "'[^']*+'|\"(?:[^\"\\\\$`]|" PLAIN_DOLLAR "|\\\\[\\s\\S])*+\"|" PLAIN_DOLLAR "|\\\\[\\s\\S]"

/* Before a pattern, makes it find only what is not quoted. */
#define UNQUOTED "(?:" QUOTED ")(*SKIP)(*FAIL)|"

static void step_clear(void *data)
{
    ShellStep *step = data;
    g_free(step->text);
    g_strfreev(step->words);
    g_free(step->input_file);
}

static bool read_input_file(ShellStep *step, char *const *parts, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (parts[2] || !g_shell_parse_argv(parts[1], NULL, &words, NULL) || words[1]) {
        return error_input(error, "only the name of one file may follow <");
    }
    step->input_file = g_strdup(words[0]);
    return true;
}

static bool read_step(ShellStep *step, const char *text, GError **error)
{
    g_autoptr(Pattern) prefix =
        pattern_compile("^\\s*(sudo(\\s+-[HE])*\\s+|PYTHONPATH=\\./?\\s+)*", 0, NULL);
    step->text = g_strchomp(pattern_replace(prefix, text, ""));
    step->has_glob = pattern_matches(UNQUOTED "[*?]", 0, step->text);
    g_auto(GStrv) parts = pattern_split(UNQUOTED "<", 0, step->text);
    if (!g_shell_parse_argv(parts[0], NULL, &step->words, NULL)) {
        return error_input(error, "it is not a whole command");
    }
    return !parts[1] || read_input_file(step, parts, error);
}

GArray *shell_line_split(const char *line, GError **error)
{
    if (strlen(line) > MAX_LINE_BYTES) {
        error_input(error, "it is longer than the limit of %d bytes", MAX_LINE_BYTES);
        return NULL;
    }
    g_autoptr(GArray) steps = g_array_new(FALSE, TRUE, sizeof(ShellStep));
    g_array_set_clear_func(steps, step_clear);
    g_auto(GStrv) texts = pattern_split(UNQUOTED "&&|[;\\r\\n]", 0, line);
    for (char **text = texts; *text; text++) {
        if (pattern_matches("^\\s*(#|$)", 0, *text)) {
            continue;
        }
        if (pattern_matches(UNQUOTED "[|&>$`(){}]", 0, *text)) {
            error_input(error, "the judge runs no shell, so no pipes, variables or >");
            return NULL;
        }
        g_array_set_size(steps, steps->len + 1);
        if (!read_step(&g_array_index(steps, ShellStep, steps->len - 1), *text, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&steps);
}
