#include "site/contest/config/config_yaml.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"

void config_yaml_warn(ContestConfig *config, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *warning = g_strdup_printf("%s:%d: %s", node->file, node->line, cause);
    g_ptr_array_add(config->warnings, text_inert(warning, -1));
}

static char *without_dashes(const char *key)
{
    return g_strdelimit(g_strdup(key), "-", '_');
}

const char *config_yaml_spelling(const Node *map, const char *key)
{
    for (size_t index = 0; map->kind == NODE_MAP && index < node_length(map); index++) {
        g_autofree char *plain = without_dashes(node_key(map, index));
        if (strcmp(plain, key) == 0) {
            return node_key(map, index);
        }
    }
    return key;
}

static bool check_key(ContestConfig *config, const Node *map, const Node *key, ConfigKeys keys,
                      GError **error)
{
    g_autofree char *plain = without_dashes(key->text);
    if (g_strv_contains(keys.used, plain)) {
        const char *first = config_yaml_spelling(map, plain);
        if (first != key->text) {
            return node_error(key, error, "%s is given twice, once as %s", key->text, first);
        }
        return true;
    }
    if (g_strv_contains(keys.ignored, plain)) {
        return true;
    }
    const char *nearest = text_nearest(plain, keys.used);
    if (nearest) {
        return node_error(key, error, "unknown key \"%s\"; did you mean \"%s\"?", key->text,
                          nearest);
    }
    config_yaml_warn(config, key, "the key \"%s\" is unknown, and has no effect", key->text);
    return true;
}

bool config_yaml_check_keys(ContestConfig *config, const Node *map, ConfigKeys keys, GError **error)
{
    for (size_t index = 0; map->kind == NODE_MAP && index < node_length(map); index++) {
        if (!check_key(config, map, map->keys->pdata[index], keys, error)) {
            return false;
        }
    }
    return true;
}

bool config_yaml_read_name(const Node *map, const char *key, const char **name, GError **error)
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

bool config_yaml_check_id(const Node *node, const char *key, GError **error)
{
    if (node->kind == NODE_TEXT && config_is_id(node->text)) {
        return true;
    }
    return node_mismatch(node, key, ID_RULE, error);
}

bool config_yaml_read_id(const Node *map, const char *key, const char **id, GError **error)
{
    const Node *node = node_get(map, key);
    if (!node) {
        return true;
    }
    *id = node->text;
    return config_yaml_check_id(node, key, error);
}

bool config_yaml_check_unique(GHashTable *taken, const Node *entry, const char *key,
                              const char *value, GError **error)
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

Node *config_yaml_load_list(const char *path, const char *key, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    if (!content) {
        return NULL;
    }
    g_autoptr(Node) root =
        node_parse(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error);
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
