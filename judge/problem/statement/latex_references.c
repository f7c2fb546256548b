#include "problem/statement/latex_references.h"

#include "problem/statement/latex_scan.h"

typedef struct {
    const char *name;
    unsigned count;
} FloatCounter;

typedef struct {
    FloatCounter figures;
    FloatCounter tables;
    FloatCounter *open; /* of the float that the text is in, or NULL */
    bool in_subfigure;
    unsigned subfigures;
    char number[32];     /* what a \label here would name, as "Figure 2", or "" */
    GHashTable *numbers; /* by label */
} FloatNumbering;

/* After a command's name. */
typedef void CommandRewriter(FloatNumbering *numbering, const char *name, const char **cursor,
                             const char *start, GString *out);

static void follow_environment(FloatNumbering *numbering, bool begins, char *environment)
{
    environment[strcspn(environment, "*")] = '\0';
    bool is_figure = strcmp(environment, "figure") == 0 || strcmp(environment, "wrapfigure") == 0;
    if (strcmp(environment, "subfigure") == 0) {
        numbering->in_subfigure = begins;
    } else if (is_figure || strcmp(environment, "table") == 0) {
        FloatCounter *counter = is_figure ? &numbering->figures : &numbering->tables;
        numbering->open = begins ? counter : NULL;
        numbering->subfigures = 0;
        numbering->number[0] = '\0';
    }
}

/* What the next caption begins with. */
static char *count_caption(FloatNumbering *numbering)
{
    FloatCounter *counter = numbering->open;
    if (numbering->in_subfigure) {
        char letter = (char)('a' + numbering->subfigures++ % 26);
        g_snprintf(numbering->number, sizeof numbering->number, "%s %u%c", counter->name,
                   counter->count + 1, letter);
        return g_strdup_printf("(%c) ", letter);
    }
    g_snprintf(numbering->number, sizeof numbering->number, "%s %u", counter->name,
               ++counter->count);
    return g_strconcat(numbering->number, ": ", NULL);
}

static void number_caption(FloatNumbering *numbering, const char *name, const char **cursor,
                           const char *start, GString *out)
{
    bool is_starred = memchr(start, '*', *cursor - start) != NULL;
    g_autofree char *prefix = NULL;
    if (strcmp(name, "begin") == 0 || strcmp(name, "end") == 0) {
        g_autofree char *environment = latex_scan_argument(cursor);
        follow_environment(numbering, *name == 'b', environment);
    } else if (strcmp(name, "label") == 0 && *numbering->number) {
        g_hash_table_insert(numbering->numbers, latex_scan_argument(cursor),
                            g_strdup(numbering->number));
    } else if (strcmp(name, "caption") == 0 && numbering->open && !is_starred) {
        g_free(latex_scan_option(cursor));
        prefix = count_caption(numbering);
    }
    bool takes_prefix = prefix && **cursor == '{';
    *cursor += takes_prefix;
    g_string_append_len(out, start, *cursor - start);
    g_string_append(out, takes_prefix ? prefix : "");
}

static void fill_reference(FloatNumbering *numbering, const char *name, const char **cursor,
                           const char *start, GString *out)
{
    static const char *const REFERENCES[] = {"ref", "autoref", "cref", "Cref", NULL};
    g_autofree char *label = g_strv_contains(REFERENCES, name) ? latex_scan_argument(cursor) : NULL;
    const char *number = label ? g_hash_table_lookup(numbering->numbers, label) : NULL;
    if (number && strcmp(name, "ref") == 0) {
        number = strchr(number, ' ') + 1;
    }
    g_string_append_len(out, number ?: start, number ? -1 : *cursor - start);
}

static char *rewrite_commands(const char *text, CommandRewriter *rewrite, FloatNumbering *numbering)
{
    GString *out = g_string_new(NULL);
    while (*text) {
        const char *start = text;
        const char *plain_end = *text == '\\' ? latex_scan_verbatim_end(text) : text + 1;
        if (plain_end) {
            text = plain_end;
            g_string_append_len(out, start, text - start);
        } else {
            g_autofree char *name = latex_scan_command(&text);
            rewrite(numbering, name, &text, start, out);
        }
    }
    return g_string_free(out, FALSE);
}

char *latex_references_resolve(const char *latex)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    FloatNumbering numbering = {
        .figures = {.name = "Figure"}, .tables = {.name = "Table"}, .numbers = numbers};
    g_autofree char *numbered = rewrite_commands(latex, number_caption, &numbering);
    return rewrite_commands(numbered, fill_reference, &numbering);
}
