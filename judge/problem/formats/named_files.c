#include "problem/formats/named_files.h"

#include "base/yaml/setting.h"

bool named_files_is_valid(const char *name)
{
    return pattern_matches("\\A\\w[\\w.+-]{0,99}\\z", PATTERN_UNICODE, name);
}

bool named_files_read(const Node *map, const char *key, char **name, GError **error)
{
    const char *text = "";
    if (!map || map->kind != NODE_MAP || !g_hash_table_contains(map->by_key, key)) {
        return true;
    }
    if (!setting_text(map, key, &text, error)) {
        return false;
    }
    if (*text && !named_files_is_valid(text)) {
        return node_mismatch(node_get(map, key), key, "a plain file name", error);
    }
    g_free(*name);
    *name = *text ? g_strdup(text) : NULL;
    return true;
}
