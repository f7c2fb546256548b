#include "site/contest/config_reading.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"

bool plan_is_id(const char *text)
{
    return text && pattern_matches("\\A(?![.-])[A-Za-z0-9_.-]{1,36}(?<!\\.)\\z", 0, text);
}

void plan_warn(Plan *plan, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *warning = g_strdup_printf("%s:%d: %s", node->file, node->line, cause);
    g_ptr_array_add(plan->warnings, text_inert(warning, -1));
}

static char *without_dashes(const char *key)
{
    return g_strdelimit(g_strdup(key), "-", '_');
}

const char *plan_spelling(const Node *map, const char *key)
{
    for (size_t index = 0; map->kind == NODE_MAP && index < node_length(map); index++) {
        g_autofree char *plain = without_dashes(node_key(map, index));
        if (strcmp(plain, key) == 0) {
            return node_key(map, index);
        }
    }
    return key;
}

static bool check_key(Plan *plan, const Node *map, const Node *key, PlanKeys keys, GError **error)
{
    g_autofree char *plain = without_dashes(key->text);
    if (g_strv_contains(keys.used, plain)) {
        const char *first = plan_spelling(map, plain);
        return first == key->text ||
               node_error(key, error, "%s is given twice, once as %s", key->text, first);
    }
    if (g_strv_contains(keys.passed_over, plain)) {
        return true;
    }
    const char *nearest = text_nearest(plain, keys.used);
    if (nearest) {
        return node_error(key, error, "unknown key \"%s\"; did you mean \"%s\"?", key->text,
                          nearest);
    }
    plan_warn(plan, key, "the key \"%s\" is unknown, and has no effect", key->text);
    return true;
}

bool plan_check_keys(Plan *plan, const Node *map, PlanKeys keys, GError **error)
{
    for (size_t index = 0; map->kind == NODE_MAP && index < node_length(map); index++) {
        if (!check_key(plan, map, map->keys->pdata[index], keys, error)) {
            return false;
        }
    }
    return true;
}

bool plan_read_name(const Node *map, const char *key, const char **name, GError **error)
{
    const Node *node = node_get(map, key);
    if (!node) {
        return true;
    }
    if (!node->text || g_utf8_strlen(node->text, -1) > MAX_NAME_CHARS ||
        !pattern_matches("\\A(?=.*\\S)\\P{Cc}+\\z", PATTERN_UNICODE, node->text)) {
        g_autofree char *wanted = g_strdup_printf("a line of 1 to %d characters", MAX_NAME_CHARS);
        return node_mismatch(node, key, wanted, error);
    }
    *name = node->text;
    return true;
}

bool plan_check_id(const Node *node, const char *key, GError **error)
{
    return (node->kind == NODE_TEXT && plan_is_id(node->text)) ||
           node_mismatch(node, key,
                         "1 to 36 of a-z, A-Z, 0-9, \"_\", \"-\" and \".\" (no \"-\" or \".\" "
                         "first, no \".\" last)",
                         error);
}

bool plan_read_id(const Node *map, const char *key, const char **id, GError **error)
{
    const Node *node = node_get(map, key);
    *id = node ? node->text : *id;
    return !node || plan_check_id(node, key, error);
}

bool plan_claim(GHashTable *taken, const Node *entry, const char *key, const char *value,
                GError **error)
{
    const Node *place = node_get(entry, key) ?: entry;
    g_autofree char *folded = g_utf8_casefold(value, -1);
    g_autofree char *claim = g_strconcat(key, ":", folded, NULL);
    const Node *earlier = g_hash_table_lookup(taken, claim);
    if (earlier) {
        return node_error(place, error, "the %s \"%s\" is already taken, on line %d", key, value,
                          earlier->line);
    }
    g_hash_table_insert(taken, g_steal_pointer(&claim), (Node *)place);
    return true;
}

Node *plan_load_list(const char *path, const char *key, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    g_autoptr(Node) root = content ? node_parse(path, g_bytes_get_data(content, NULL),
                                                g_bytes_get_size(content), error)
                                   : NULL;
    if (!root) {
        return NULL;
    }
    const Node *list = node_get(root, key) ?: root;
    if (list->kind != NODE_LIST && list->kind != NODE_NULL) {
        node_mismatch(list, "the file", "a list, with a dash before each entry", error);
        return NULL;
    }
    return node_ref(list);
}
