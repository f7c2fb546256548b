#include "problem/statement/latex_macros.h"

#include "problem/statement/latex_conditions.h"
#include "problem/statement/latex_scan.h"
#include "problem/statement/latex_tikz.h"
#include "problem/statement/losses.h"

enum {
    MAX_MACRO_DEPTH = 20,
    MAX_EXPANDED_BYTES = 1024 * 1024,
    MAX_PARAMETERS = 9,
    MAX_COMMAND_CHARS = 40,
};

typedef struct {
    char *body;
    int parameters;
    char *first_default; /* if the first parameter is an option; or NULL */
} LatexMacro;

typedef struct {
    GHashTable *constants;
    StatementFiles *files;
    GHashTable *macros;
    GHashTable *conditions;
    GString *drawing_setup; /* the definitions and settings so far, for TeX itself */
    GString *out;
    size_t spent_bytes; /* on expansions, so that a macro which calls itself comes to an end */
} MacroExpansion;

static void macro_free(void *data)
{
    g_free(((LatexMacro *)data)->body);
    g_free(((LatexMacro *)data)->first_default);
    g_free(data);
}

static void add_macro(MacroExpansion *expansion, const char *name, LatexMacro macro)
{
    latex_tikz_define(expansion->drawing_setup, name, macro.parameters, macro.first_default,
                      macro.body);
    g_hash_table_insert(expansion->macros, g_strdup(name), g_memdup2(&macro, sizeof macro));
}

/* After `definer`, which is such as "newcommand" or "def". */
static void define(MacroExpansion *expansion, const char *definer, const char **cursor)
{
    g_autofree char *name = g_strstrip(latex_scan_argument(cursor));
    g_autofree char *count = latex_scan_option(cursor);
    char *first_default = latex_scan_option(cursor);
    size_t pattern = strspn(*cursor, "#123456789");
    *cursor += pattern;
    if (strcmp(definer, "def") == 0 && (*cursor)[strspn(*cursor, " \n")] != '{') {
        /* It has marks between its parameters, and stays unknown. */
        *cursor += strcspn(*cursor, "{");
        g_free(latex_scan_argument(cursor));
        g_free(first_default);
        return;
    }
    int parameters = count ? g_ascii_digit_value(*count) : (int)(pattern / 2);
    g_autofree char *body = latex_scan_argument(cursor);
    LatexMacro macro = {
        .body = strcmp(definer, "DeclareMathOperator") == 0
                    ? g_strdup_printf("\\operatorname{%s}", body)
                    : g_strdup(body),
        .parameters = CLAMP(parameters, 0, MAX_PARAMETERS),
        .first_default = first_default,
    };
    add_macro(expansion, name + (*name == '\\'), macro);
}

static GString *apply(const LatexMacro *macro, const char **cursor)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    if (macro->first_default) {
        g_ptr_array_add(arguments, latex_scan_option(cursor) ?: g_strdup(macro->first_default));
    }
    while ((int)arguments->len < macro->parameters) {
        g_ptr_array_add(arguments, latex_scan_argument(cursor));
    }
    GString *text = g_string_new(NULL);
    for (const char *at = macro->body; *at; at++) {
        int number = *at == '#' ? g_ascii_digit_value(at[1]) : 0;
        if (number >= 1 && number <= macro->parameters) {
            if (text->len < MAX_EXPANDED_BYTES) {
                g_string_append(text, arguments->pdata[number - 1]);
            }
            at++;
        } else {
            g_string_append_c(text, *at);
        }
    }
    return text;
}

/* The text of the file that the next argument names; "" if there is none. */
static char *take_input(const StatementFiles *files, const char **cursor)
{
    g_free(latex_scan_option(cursor));
    g_autofree char *name = latex_scan_argument(cursor);
    g_autofree char *longer = g_strconcat(name, ".tex", NULL);
    const BundleFile *file = bundle_find(files->all, longer) ?: bundle_find(files->all, name);
    if (!file) {
        losses_add(files->losses, name, "is not in the statement's folder, so it is left out");
    }
    size_t size = 0;
    const char *data = file ? g_bytes_get_data(file->content, &size) : NULL;
    return g_utf8_make_valid(data ?: "", (gssize)MIN(size, MAX_EXPANDED_BYTES));
}

/* Keeps a command at the end of `out` from running into what comes next. */
static void end_command(GString *out)
{
    size_t start = out->len;
    while (start > 0 && out->len - start < MAX_COMMAND_CHARS &&
           g_ascii_isalpha(out->str[start - 1])) {
        start--;
    }
    if (start > 0 && start < out->len && out->str[start - 1] == '\\') {
        g_string_append_c(out, ' ');
    }
}

static void expand(MacroExpansion *expansion, const char *text, int depth);

static void insert(MacroExpansion *expansion, const char *text, int depth)
{
    expansion->spent_bytes += strlen(text) + 1;
    end_command(expansion->out);
    expand(expansion, text, depth + 1);
}

static void expand_command(MacroExpansion *expansion, const char **cursor, int depth)
{
    static const char *const DEFINERS[] = {"newcommand", "renewcommand",        "providecommand",
                                           "def",        "DeclareMathOperator", NULL};
    static const char *const LISTERS[] = {"verbatiminput", "VerbatimInput", "lstinputlisting",
                                          NULL};
    const char *start = *cursor;
    g_autofree char *name = latex_scan_command(cursor);
    const LatexMacro *macro = g_hash_table_lookup(expansion->macros, name);
    bool may_expand = depth < MAX_MACRO_DEPTH && expansion->spent_bytes < MAX_EXPANDED_BYTES;
    g_autofree char *branch = latex_conditions_take(expansion->conditions, name, cursor);
    if (branch) {
        /* One that is nested too deeply is left out, since it may hide something. */
        insert(expansion, depth < MAX_MACRO_DEPTH ? branch : "", depth);
    } else if (g_strv_contains(DEFINERS, name)) {
        define(expansion, name, cursor);
    } else if (strcmp(name, "constant") == 0) {
        g_autofree char *key = latex_scan_argument(cursor);
        const char *value =
            expansion->constants ? g_hash_table_lookup(expansion->constants, key) : NULL;
        end_command(expansion->out);
        g_string_append(expansion->out, value ?: key);
    } else if (strcmp(name, "input") == 0 && may_expand) {
        g_autofree char *text = take_input(expansion->files, cursor);
        insert(expansion, text, depth);
    } else if (g_strv_contains(LISTERS, name) && may_expand) {
        g_autofree char *text = take_input(expansion->files, cursor);
        expansion->spent_bytes += strlen(text) + 1;
        g_string_append_printf(expansion->out, "\\begin{verbatim}\n%s\\end{verbatim}", text);
    } else if (macro && may_expand) {
        *cursor = latex_scan_command_end(start);
        g_autoptr(GString) text = apply(macro, cursor);
        expansion->spent_bytes += strlen(macro->body);
        insert(expansion, text->str, depth);
    } else if (!latex_tikz_take(expansion->files, expansion->drawing_setup, start, cursor,
                                expansion->out)) {
        /* An address may hold a "%". */
        if (strcmp(name, "url") == 0 || strcmp(name, "href") == 0) {
            g_free(latex_scan_argument(cursor));
        }
        *cursor = latex_scan_verbatim_end(start) ?: *cursor;
        g_string_append_len(expansion->out, start, *cursor - start);
    }
}

/* A comment takes its line's end with it, unless a paragraph ends there. */
static const char *skip_comment(const char *percent)
{
    const char *line_end = percent + strcspn(percent, "\n");
    if (!*line_end) {
        return line_end;
    }
    const char *next = line_end + 1 + strspn(line_end + 1, " \t");
    return *next == '\n' ? line_end : next;
}

static void expand(MacroExpansion *expansion, const char *text, int depth)
{
    while (*text) {
        if (*text == '\\') {
            expand_command(expansion, &text, depth);
        } else if (*text == '%') {
            text = skip_comment(text);
        } else {
            g_string_append_c(expansion->out, *text++);
        }
    }
}

char *latex_macros_expand(const char *latex, GHashTable *constants, StatementFiles *files)
{
    g_autoptr(GHashTable) macros =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, macro_free);
    g_autoptr(GString) drawing_setup = g_string_new(NULL);
    g_autoptr(GHashTable) conditions = latex_conditions_new();
    MacroExpansion expansion = {constants,          files, macros, conditions, drawing_setup,
                                g_string_new(NULL), 0};
    expand(&expansion, latex, 0);
    return g_string_free(expansion.out, FALSE);
}
