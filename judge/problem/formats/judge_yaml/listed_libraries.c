#include "problem/formats/judge_yaml/listed_libraries.h"

#include "base/file.h"
#include "base/gather.h"

#include <stdlib.h>

enum { MAX_LIBRARIES_MIB = 64 };

static bool is_library(const char *name)
{
    return libraries_is_jar(name) || g_str_has_suffix(name, ".py");
}

static bool check_jar(const char *name, GBytes *content, GError **error)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    if (strpbrk(name, ":{")) {
        return error_input(error, "%s cannot be on a class path; rename it without : and {", name);
    }
    if (size < 2 || memcmp(bytes, "PK", 2) != 0) {
        return error_input(error, "%s is not a jar; download it again", name);
    }
    return true;
}

static bool add_file(Bundle *all, const char *name, GBytes *content, GError **error)
{
    if (libraries_is_jar(name) && !check_jar(name, content, error)) {
        return false;
    }
    const BundleFile *earlier = bundle_find(all, name);
    if (earlier && !g_bytes_equal(earlier->content, content)) {
        return error_input(error, "two different libraries are named %s; keep one", name);
    }
    bundle_put(all, name, content);
    return true;
}

/* A package is imported by its folder's name. Any other folder only holds what is imported. */
static bool add_folder(Bundle *all, const char *path, GError **error)
{
    g_autoptr(Bundle) files = gather_folder(path, error);
    if (!files) {
        return false;
    }
    g_autofree char *base = g_path_get_basename(path);
    const char *package = bundle_find(files, "__init__.py") ? base : "";
    bool has_library = false;
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name = g_build_filename(package, file->name, NULL);
        has_library |= is_library(name);
        if (!add_file(all, name, file->content, error)) {
            return false;
        }
    }
    return has_library || error_input(error, "%s holds no .jar and no .py file", path);
}

static bool add_path(Bundle *all, const Problem *problem, const char *given, GError **error)
{
    g_autofree char *real = realpath(problem->folder, NULL);
    g_autofree char *path = g_canonicalize_filename(given, real);
    if (problem->from_archive && !file_is_within(path, real)) {
        return error_input(error, "%s must not lead out of the archive", given);
    }
    if (file_is_within(real, path)) {
        return error_input(error, "%s holds the whole problem, which submissions could then read",
                           given);
    }
    if (file_is_folder(path)) {
        return add_folder(all, path, error);
    }
    g_autoptr(GBytes) content = file_read(path, MAX_LIBRARIES_MIB << 20, error);
    if (!content) {
        return false;
    }
    if (!is_library(path)) {
        return error_input(error, "%s is not a .jar, a .py file or a folder of them", given);
    }
    g_autofree char *name = g_path_get_basename(path);
    return add_file(all, name, content, error);
}

static bool check_whole(const Bundle *all, const Node *listed, GError **error)
{
    size_t bytes = 0;
    for (size_t index = 0; index < all->len; index++) {
        bytes += g_bytes_get_size(bundle_file(all, index)->content);
    }
    if (bytes > MAX_LIBRARIES_MIB << 20) {
        return node_error(listed, error, "the libraries are larger than the limit of %d MiB in all",
                          MAX_LIBRARIES_MIB);
    }
    g_autofree char *clash = bundle_find_clash(all);
    if (clash) {
        return node_error(listed, error, "%s is both a file and a folder of the libraries", clash);
    }
    return true;
}

bool listed_libraries_load(Problem *problem, const Node *settings, GError **error)
{
    const Node *listed = node_get(settings, "libraries");
    if (listed && listed->kind == NODE_MAP) {
        return node_mismatch(listed, "libraries", "a list of paths", error);
    }
    bool is_lone = listed && listed->kind == NODE_TEXT;
    size_t count = is_lone ? 1 : node_length(listed);
    if (count == 0) {
        return true;
    }
    Bundle *all = problem->libraries.files = bundle_new();
    for (size_t index = 0; index < count; index++) {
        const Node *item = is_lone ? listed : node_item(listed, index);
        g_autoptr(GError) cause = NULL;
        if (!item->text) {
            return node_mismatch(item, "each of libraries", "a path", error);
        }
        if (!add_path(all, problem, item->text, &cause)) {
            return node_error(item, error, "libraries: %s", cause->message);
        }
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    bundle_add_to_digest(all, digest);
    problem->libraries.digest = g_strdup(g_checksum_get_string(digest));
    return check_whole(all, listed, error);
}
