#include "problem/statement/latex_tikz.h"

#include "problem/statement/latex_scan.h"

#define BEGIN "\\begin{tikzpicture}"
#define END "\\end{tikzpicture}"

static const struct {
    const char *name;
    int arguments;
} SETTINGS[] = {
    {"usetikzlibrary", 1}, {"tikzset", 1},         {"tikzstyle", 1},       {"definecolor", 3},
    {"colorlet", 2},       {"pgfmathsetmacro", 2}, {"pgfdeclarelayer", 1}, {"pgfsetlayers", 1},
};

void latex_tikz_define(GString *setup, const char *name, int parameters, const char *first_default,
                       const char *body)
{
    if (first_default) {
        g_string_append_printf(setup, "\\let\\%s\\relax\\newcommand\\%s[%d][%s]", name, name,
                               parameters, first_default);
    } else {
        g_string_append_printf(setup, "\\long\\def\\%s%.*s", name, 2 * parameters,
                               "#1#2#3#4#5#6#7#8#9");
    }
    g_string_append_printf(setup, "{%s}%%\n", body);
}

/* Each gives the end of what begins at `start`, or NULL if that is something else. */
static const char *find_setting_end(const char *start)
{
    const char *at = start;
    g_autofree char *name = latex_scan_command(&at);
    for (size_t index = 0; index < G_N_ELEMENTS(SETTINGS); index++) {
        if (strcmp(SETTINGS[index].name, name) != 0) {
            continue;
        }
        latex_scan_past_arguments(&at, SETTINGS[index].arguments);
        if (strcmp(name, "tikzstyle") == 0) {
            at += strspn(at, " \n+=");
            g_free(latex_scan_option(&at));
        }
        return at;
    }
    return NULL;
}

/* NULL if it is never closed. A node may hold another drawing. */
static const char *find_environment_end(const char *at)
{
    for (int depth = 0; *at;) {
        depth += g_str_has_prefix(at, BEGIN) - g_str_has_prefix(at, END);
        if (depth == 0) {
            return at + strlen(END);
        }
        if (*at == '%') {
            at += strcspn(at, "\n");
        } else {
            at = *at == '\\' ? latex_scan_command_end(at) : at + 1;
        }
    }
    return NULL;
}

static const char *find_drawing_end(const char *start)
{
    const char *at = start;
    if (g_str_has_prefix(start, BEGIN)) {
        return find_environment_end(start);
    }
    g_autofree char *name = latex_scan_command(&at);
    if (strcmp(name, "tikz") != 0) {
        return NULL;
    }
    g_free(latex_scan_option(&at));
    at += strspn(at, " \n");
    g_free(*at == '{' ? latex_scan_argument(&at) : latex_scan_until(&at, ";"));
    return at;
}

bool latex_tikz_take(StatementFiles *files, GString *setup, const char *start, const char **cursor,
                     GString *out)
{
    const char *end = find_setting_end(start);
    if (end) {
        g_string_append(g_string_append_len(setup, start, end - start), "%\n");
        *cursor = end;
        return true;
    }
    end = files->renderings < 2 * PICTURES_MAX_RENDERED ? find_drawing_end(start) : NULL;
    if (!end) {
        /* Looking for the end of one that has none takes as long as the text is. */
        files->renderings += g_str_has_prefix(start, BEGIN);
        return false;
    }
    *cursor = end;
    g_autofree char *written = g_strndup(start, end - start);
    bool is_within_limit = files->renderings < PICTURES_MAX_RENDERED;
    g_autofree char *tex = g_strconcat(is_within_limit ? setup->str : "", written, NULL);
    const BundleFile *picture = pictures_from_tikz(files, tex, written);
    if (picture) {
        g_string_append_printf(out, "\\includegraphics{%s}", picture->name);
    } else {
        g_string_append(out, "\\emph{(A drawing is left out here.)}");
    }
    return true;
}
