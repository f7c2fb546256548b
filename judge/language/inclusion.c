#include "language/inclusion.h"

/* A comment matches too, so that a directive within it is passed over. */
#define COMMENT_OR_DIRECTIVE \
    "/\\*(?s:.*?)(?:\\*/|\\z)|//.*|#[ \\t]*include[ \\t]*\"([^\"\\n]{1,255})\""

static void add_names(GHashTable *names, const GRegex *pattern, GBytes *content)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(content, &size) ?: "";
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pattern, text, (gssize)size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        if (path && *path) {
            g_hash_table_add(names, g_path_get_basename(path));
        }
    }
}

GHashTable *inclusion_list(const Bundle *files)
{
    g_autoptr(GRegex) code = g_regex_new("\\.([cht](c|h|pp|xx|\\+\\+)?|inc|inl)\\z",
                                         G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) pattern = g_regex_new(COMMENT_OR_DIRECTIVE, G_REGEX_RAW, 0, NULL);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (g_regex_match(code, file->name, 0, NULL)) {
            add_names(names, pattern, file->content);
        }
    }
    return names;
}

bool inclusion_has(GHashTable *names, const char *name)
{
    const char *slash = strrchr(name, '/');
    return g_hash_table_contains(names, slash ? slash + 1 : name);
}
