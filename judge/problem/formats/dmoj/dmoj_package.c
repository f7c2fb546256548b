#include "problem/formats/dmoj/dmoj_package.h"

#include "base/file.h"
#include "base/yaml/setting.h"

const Node *dmoj_package_map_with(DmojCase settings, const char *key)
{
    if (node_get(settings.own, key)) {
        return settings.own;
    }
    return node_get(settings.batch, key) ? settings.batch : settings.root;
}

static char *find_in_archive(const char *archive, const char *name)
{
    g_autofree char *rooted = g_canonicalize_filename(name, "/");
    g_autofree char *path = g_strconcat(archive, rooted, NULL);
    return file_is_regular(path) ? g_steal_pointer(&path) : NULL;
}

char *dmoj_package_file(const DmojPackage *dmoj, const Node *name, GError **error)
{
    if (!name->text) {
        node_mismatch(name, "this", "the name of a file", error);
        return NULL;
    }
    g_autofree char *own = loading_path(dmoj->loading, name->text);
    if (file_is_regular(own)) {
        return g_steal_pointer(&own);
    }
    char *packed = dmoj->archive ? find_in_archive(dmoj->archive, name->text) : NULL;
    if (!packed) {
        node_error(name, error, "there is no file %s in the problem's folder%s", name->text,
                   dmoj->archive ? " or in its archive" : "");
    }
    return packed;
}

GStrv dmoj_package_files(const DmojPackage *dmoj, const Node *names, GError **error)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    bool is_list = names->kind == NODE_LIST && node_length(names) > 0;
    for (size_t index = 0; index < (is_list ? node_length(names) : 1); index++) {
        g_autofree char *path =
            dmoj_package_file(dmoj, is_list ? node_item(names, index) : names, error);
        if (!path) {
            return NULL;
        }
        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

bool dmoj_package_check_keys(const Node *map, const char *known, const char *more, GError **error)
{
    g_autofree char *both = g_strjoin(" ", known, more, NULL);
    g_auto(GStrv) keys = setting_split(both);
    for (size_t index = 0; map && map->kind == NODE_MAP && index < node_length(map); index++) {
        if (!g_strv_contains((const char *const *)keys, node_key(map, index))) {
            return node_error(map->keys->pdata[index], error, "the judge cannot honour %s",
                              node_key(map, index));
        }
    }
    return true;
}

bool dmoj_package_check_flags(const Node *map, GError **error)
{
    const Node *node = node_get(map, "flags");
    g_auto(GStrv) flags = setting_words_of(node);
    for (char **flag = flags; *flag; flag++) {
        if (!pattern_matches("\\A-(O.?|std=.*|W[^,]*|lm|g)\\z", 0, *flag)) {
            return node_error(node, error, "the judge cannot honour the flag %s", *flag);
        }
    }
    return true;
}
