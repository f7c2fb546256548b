#include "problem/statement/latex_scan.h"

#include "problem/statement/latex_commands.h"

static char *take_to(const char **cursor, const char *stop, size_t skipped)
{
    char *text = g_strndup(*cursor, stop - *cursor);
    *cursor = stop + strnlen(stop, skipped);
    return text;
}

static const char *skip_character(const char *at)
{
    return *at ? g_utf8_find_next_char(at, NULL) : at;
}

const char *latex_scan_command_end(const char *backslash)
{
    const char *name = backslash + 1;
    size_t letters = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z);
    return letters > 0 ? name + letters : skip_character(name);
}

static const char *skip_token(const char *at)
{
    return *at == '\\' ? latex_scan_command_end(at) : skip_character(at);
}

char *latex_scan_command(const char **cursor)
{
    const char *stop = latex_scan_command_end((*cursor)++);
    return take_to(cursor, stop, *stop == '*');
}

/* "\item" is not the start of "\itemsep". */
static bool is_at(const char *text, const char *wanted)
{
    size_t length = strlen(wanted);
    return strncmp(text, wanted, length) == 0 &&
           !(g_ascii_isalpha(wanted[length - 1]) && g_ascii_isalpha(text[length]));
}

char *latex_scan_verbatim(const char **cursor, const char *end)
{
    return take_to(cursor, strstr(*cursor, end) ?: strchr(*cursor, '\0'), strlen(end));
}

char *latex_scan_verb(const char **cursor)
{
    g_autofree char *mark = take_to(cursor, skip_character(*cursor), 0);
    return latex_scan_verbatim(cursor, strcmp(mark, "{") == 0 ? "}" : mark);
}

const char *latex_scan_verbatim_end(const char *text)
{
    if (!is_at(text, "\\verb") && !is_at(text, "\\begin{")) {
        return NULL;
    }
    g_autofree char *command = latex_scan_command(&text);
    if (strcmp(command, "verb") == 0) {
        g_free(latex_scan_verb(&text));
        return text;
    }
    g_autofree char *name = g_strndup(text + 1, strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z));
    g_autofree char *end = g_strdup_printf("\\end{%s}", name);
    if (latex_commands_find_environment(name).shape != LATEX_CODE) {
        return NULL;
    }
    g_free(latex_scan_verbatim(&text, end));
    return text;
}

char *latex_scan_until(const char **cursor, const char *end)
{
    const char *at = *cursor;
    for (int depth = 0; *at && (depth > 0 || !is_at(at, end));) {
        const char *past_verbatim = *at == '\\' ? latex_scan_verbatim_end(at) : NULL;
        if (past_verbatim) {
            at = past_verbatim;
            continue;
        }
        if (*at == '{' || is_at(at, "\\begin")) {
            depth++;
        } else if (depth > 0 && (*at == '}' || is_at(at, "\\end"))) {
            depth--;
        }
        at = skip_token(at);
    }
    return take_to(cursor, at, strlen(end));
}

char *latex_scan_argument(const char **cursor)
{
    *cursor += strspn(*cursor, " \t\n");
    const char *at = *cursor;
    if (*at != '{') {
        return take_to(cursor, skip_token(at), 0);
    }
    *cursor = ++at;
    for (int depth = 0; *at && (depth > 0 || *at != '}');) {
        depth += (*at == '{') - (*at == '}');
        at = skip_token(at);
    }
    return take_to(cursor, at, 1);
}

char *latex_scan_option(const char **cursor)
{
    const char *at = *cursor + strspn(*cursor, " ");
    /* Slides may say when a thing appears, as in \item<2->. */
    size_t overlay = **cursor == '<' ? strspn(at + 1, G_CSET_DIGITS "+-,.") : 0;
    if (overlay > 0 && at[overlay + 1] == '>') {
        *cursor += overlay + strlen("<>");
        at = *cursor;
    }
    if (*at != '[') {
        return NULL;
    }
    *cursor = at + 1;
    return latex_scan_until(cursor, "]");
}

void latex_scan_past_arguments(const char **cursor, int count)
{
    for (int index = 0; index < count; index++) {
        g_free(latex_scan_option(cursor));
        g_free(latex_scan_argument(cursor));
    }
}

char *latex_scan_escape(const char *text)
{
    GString *latex = g_string_new(NULL);
    for (; *text; text++) {
        if (*text == '\\') {
            g_string_append(latex, "\\textbackslash{}");
        } else if (*text == '^' || *text == '~') {
            g_string_append(latex, *text == '^' ? "\\textasciicircum{}" : "\\textasciitilde{}");
        } else {
            g_string_append_c(g_string_append(latex, strchr("{}$%&#_", *text) ? "\\" : ""), *text);
        }
    }
    return g_string_free(latex, FALSE);
}
