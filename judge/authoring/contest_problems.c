#include "authoring/contest_problems.h"

#include "base/file.h"
#include "problem/formats/find.h"

static bool add_listed_ids(const char *path, GHashTable *ids, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    if (!content) {
        return false;
    }
    g_autoptr(Node) list =
        node_parse(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error);
    const Node *items = node_get(list, "problems") ?: list;
    for (size_t index = 0; index < node_length(items); index++) {
        const Node *id = node_get(node_item(items, index), "id") ?: node_item(items, index);
        if (id->text) {
            g_hash_table_add(ids, g_strdup(id->text));
        }
    }
    return list != NULL;
}

static bool add_used_ids(const char *folder, GHashTable *ids, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_auto(GStrv) names = file_list(parent, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(parent, *name, "problems.yaml", NULL);
        if (file_is_regular(path) && !add_listed_ids(path, ids, error)) {
            return false;
        }
    }
    return true;
}

GStrv contest_problems_pick(const char *folder, CatalogueFilter filter, unsigned count,
                            GError **error)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!add_used_ids(folder, used, error)) {
        return NULL;
    }
    filter.used = used;
    g_autoptr(GPtrArray) catalogue = find_bundled_catalogue();
    g_autoptr(GPtrArray) picked = catalogue_pick(catalogue, filter, count, error);
    if (!picked) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (size_t index = 0; index < picked->len; index++) {
        g_strv_builder_add(ids, ((const CatalogueEntry *)picked->pdata[index])->id);
    }
    return g_strv_builder_end(ids);
}
