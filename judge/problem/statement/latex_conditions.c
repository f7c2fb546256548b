#include "problem/statement/latex_conditions.h"

#include "problem/statement/latex_scan.h"

GHashTable *latex_conditions_new(void)
{
    GHashTable *conditions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(conditions, g_strdup("iftrue"), "true");
    g_hash_table_insert(conditions, g_strdup("iffalse"), "false");
    return conditions;
}

static bool opens_condition(const char *name)
{
    return g_str_has_prefix(name, "if") && strcmp(name, "iff") != 0 &&
           strcmp(name, "ifthenelse") != 0;
}

/* Up to this condition's \else or \fi. Sets whether it was the first of those. */
static char *take_branch(const char **cursor, bool *has_else)
{
    const char *start = *cursor;
    int depth = 0;
    while (**cursor) {
        const char *at = *cursor;
        if (*at != '\\') {
            *cursor += *at == '%' ? strcspn(at, "\n") : 1;
            continue;
        }
        g_autofree char *name = latex_scan_command(cursor);
        *has_else = depth == 0 && strcmp(name, "else") == 0;
        depth += opens_condition(name) - (strcmp(name, "fi") == 0);
        if (*has_else || depth < 0) {
            return g_strndup(start, at - start);
        }
    }
    *has_else = false;
    return g_strdup(start);
}

static bool set_truth(GHashTable *conditions, const char *name, char *truth)
{
    if (!g_str_has_suffix(name, truth)) {
        return false;
    }
    g_autofree char *condition =
        g_strdup_printf("if%.*s", (int)(strlen(name) - strlen(truth)), name);
    if (!g_hash_table_contains(conditions, condition)) {
        return false;
    }
    g_hash_table_insert(conditions, g_steal_pointer(&condition), truth);
    return true;
}

char *latex_conditions_take(GHashTable *conditions, const char *name, const char **cursor)
{
    if (strcmp(name, "newif") == 0) {
        g_autofree char *command = latex_scan_argument(cursor);
        g_hash_table_insert(conditions, g_strdup(command + (*command == '\\')), "false");
        return g_strdup("");
    }
    const char *truth = g_hash_table_lookup(conditions, name);
    if (!truth) {
        bool sets = set_truth(conditions, name, "true") || set_truth(conditions, name, "false");
        return sets ? g_strdup("") : NULL;
    }
    bool has_else = false;
    g_autofree char *if_true = take_branch(cursor, &has_else);
    g_autofree char *if_false = has_else ? take_branch(cursor, &has_else) : g_strdup("");
    return strcmp(truth, "true") == 0 ? g_steal_pointer(&if_true) : g_steal_pointer(&if_false);
}
