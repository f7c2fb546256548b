#include "problem/statement/sample_files.h"

#include "base/file.h"
#include "problem/snapshot/snapshot.h"

static char *path_in_data(const Problem *problem, const char *name)
{
    return g_build_filename(problem->data_folder ?: problem->folder, name, NULL);
}

bool sample_files_read(const Problem *problem, const char *name, const char *kind, GBytes **content,
                       GError **error)
{
    g_autofree char *file_name = g_strconcat(name, ".", kind, NULL);
    g_autofree char *path = path_in_data(problem, file_name);
    const BundleFile *listed = bundle_find(problem->listed_sample_files, file_name);
    if (listed || !file_is_regular(path)) {
        *content = listed ? g_bytes_ref(listed->content) : NULL;
        return true;
    }
    g_autoptr(Blob) stored = snapshot_read_file(problem, path, error);
    *content = stored ? blob_read(stored, G_MAXSIZE) : NULL;
    return stored != NULL;
}

/* An empty file for each name, which a bundle keeps in order. */
static Bundle *list_all(const Problem *problem)
{
    Bundle *all = bundle_new();
    g_autofree char *folder = path_in_data(problem, "sample");
    g_auto(GStrv) stored = file_list(folder, NULL);
    for (char **file = stored; file && *file; file++) {
        g_autofree char *name = g_strconcat("sample/", *file, NULL);
        bundle_put_text(all, name, "");
    }
    bundle_put_all(all, problem->listed_sample_files);
    return all;
}

GStrv sample_files_list_shown(const Problem *problem)
{
    g_autoptr(Bundle) all = list_all(problem);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t index = 0; index < all->len; index++) {
        const char *file = bundle_file(all, index)->name;
        const char *ending = strstr(file, ".interaction") ?: strstr(file, ".in.statement");
        if (ending) {
            g_autofree char *name = g_strndup(file, ending - file);
            g_strv_builder_add(names, name);
        }
    }
    return g_strv_builder_end(names);
}

bool sample_files_add_downloads(const Problem *problem, Bundle *files, GError **error)
{
    g_autoptr(Bundle) all = list_all(problem);
    for (size_t index = 0; index < all->len; index++) {
        const char *file = bundle_file(all, index)->name;
        if (!pattern_matches("\\.(in|ans)\\.download\\z", 0, file)) {
            continue;
        }
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".download"));
        g_autoptr(GBytes) content = NULL;
        if (!sample_files_read(problem, name, "download", &content, error)) {
            return false;
        }
        if (content) {
            bundle_put(files, name, content);
        }
    }
    return true;
}
