#include "problem/formats/conversion.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "base/yaml/yaml_writer.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

#define SETTINGS_FILE "judge.yaml"

enum { MAX_FILE_BYTES = 32 * 1024 * 1024 };

GBytes *conversion_read_file(const Conversion *conversion, const Node *path, GError **error)
{
    if (path->kind != NODE_TEXT) {
        node_mismatch(path, "this", "the path of a file", error);
        return NULL;
    }
    g_autofree char *folder = g_canonicalize_filename(conversion->folder, NULL);
    g_autofree char *whole = g_canonicalize_filename(path->text, folder);
    if (!file_is_within(whole, folder) || !file_is_regular(whole)) {
        node_error(path, error, "the problem's folder has no file %s", path->text);
        return NULL;
    }
    return file_read(whole, MAX_FILE_BYTES, error);
}

bool conversion_is_named_by(const Conversion *conversion, const char *key, const char *name)
{
    const Node *paths = node_get(conversion->own_settings, key);
    bool is_list = paths && paths->kind == NODE_LIST;
    for (size_t index = 0; index < (is_list ? node_length(paths) : paths != NULL); index++) {
        const Node *item = is_list ? node_item(paths, index) : paths;
        g_autofree char *rooted = g_canonicalize_filename(item->text ?: "", "/");
        if (rooted[1] && file_is_within(name, rooted + 1)) {
            return true;
        }
    }
    return false;
}

void conversion_put(Conversion *conversion, const char *folder, const char *name, GBytes *content)
{
    g_autofree char *inner = g_canonicalize_filename(name, "/");
    g_autofree char *path = g_strconcat(folder, inner, NULL);
    bundle_put(conversion->files, path, content);
}

void conversion_put_all(Conversion *conversion, const char *folder, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        conversion_put(conversion, folder, file->name, file->content);
    }
}

json_t *conversion_read_json(const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    g_autoptr(GBytes) text = content ? saved_text_clean_utf8(path, content, error) : NULL;
    if (!text) {
        return NULL;
    }
    json_error_t cause;
    json_t *document = json_loadb(g_bytes_get_data(text, NULL) ?: "", g_bytes_get_size(text),
                                  JSON_REJECT_DUPLICATES, &cause);
    if (!document) {
        error_input(error, "%s:%d: this is not JSON: %s", path, cause.line, cause.text);
    }
    return document;
}

/* The user's own lines come first, and so keep their numbers. */
static void write_settings(Conversion *conversion)
{
    const BundleFile *own = bundle_find(conversion->files, SETTINGS_FILE);
    g_autoptr(GString) text = g_string_new(NULL);
    if (node_length(conversion->own_settings) > 0) {
        g_autoptr(GBytes) clean = saved_text_clean(own->content);
        g_string_append_len(text, g_bytes_get_data(clean, NULL), (gssize)g_bytes_get_size(clean));
    }
    for (size_t index = 0; index < node_length(conversion->own_settings); index++) {
        json_object_del(conversion->settings, node_key(conversion->own_settings, index));
    }
    if (json_object_size(conversion->settings) > 0) {
        g_autoptr(GBytes) added = yaml_writer_emit(conversion->settings);
        g_string_append_c(text, '\n');
        g_string_append_len(text, g_bytes_get_data(added, NULL), (gssize)g_bytes_get_size(added));
    }
    bundle_put_text(conversion->files, SETTINGS_FILE, text->str);
}

static bool write_files(const Bundle *files, const char *folder, GError **error)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        size_t size = 0;
        const char *content = g_bytes_get_data(file->content, &size) ?: "";
        g_mkdir_with_parents(parent, 0700);
        auto_fd fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (fd < 0 || !file_write_all(fd, content, size)) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
        }
    }
    return true;
}

/* The files appear under their final name only when they are all there. */
static bool write_once(const Bundle *files, const char *place, const char *done, GError **error)
{
    auto_fd lock = open(place, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    if (file_is_folder(done)) {
        return true;
    }
    g_autofree char *partial = g_build_filename(place, "partial", NULL);
    file_remove_tree(partial);
    if (!write_files(files, partial, error)) {
        return false;
    }
    return rename(partial, done) == 0 ||
           error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", done);
}

char *conversion_store(const Bundle *files, const char *shown, GError **error)
{
    g_autofree char *clash = bundle_find_clash(files);
    if (clash) {
        error_input(error, "%s: the judge needs the name %s for a folder; rename that file", shown,
                    clash);
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "converted problem");
    bundle_add_to_digest(files, digest);
    g_autofree char *place = cache_folder(g_checksum_get_string(digest));
    if (!place) {
        error_system(error, "%s: there is no cache folder to convert it in; set XDG_CACHE_HOME",
                     shown);
        return NULL;
    }
    g_autofree char *done = g_build_filename(place, "files", NULL);
    return write_once(files, place, done, error) ? g_steal_pointer(&done) : NULL;
}

char *conversion_run(Converter *convert, const char *folder, GError **error)
{
    g_autofree char *settings_path = g_build_filename(folder, SETTINGS_FILE, NULL);
    g_autoptr(Node) own_settings = node_load_map(settings_path, error);
    g_autoptr(Bundle) files = own_settings ? gather_folder(folder, error) : NULL;
    if (!files) {
        return NULL;
    }
    const Node *testdata = node_get(own_settings, "testdata");
    if (testdata && g_strcmp0(testdata->text, CONVERTED_TESTS) != 0) {
        node_error(testdata, error, "that folder has no tests; remove testdata");
        return NULL;
    }
    json_auto_t *settings = json_pack("{ss}", "testdata", CONVERTED_TESTS);
    Conversion conversion = {folder, own_settings, files, settings};
    if (!convert(&conversion, error)) {
        return NULL;
    }
    write_settings(&conversion);
    return conversion_store(files, folder, error);
}
