#include "base/gather.h"

#include "base/archive/unpack.h"
#include "base/build_artifacts.h"
#include "base/file.h"
#include "base/notebook.h"

enum {
    MAX_FILES = 1000,
    MAX_BYTES = 32 * 1024 * 1024,
    MAX_ARCHIVE_BYTES = 64 * 1024 * 1024,
    MAX_FOLDER_DEPTH = 24,
    MAX_ARCHIVE_DEPTH = 3,
    MAX_ARCHIVES = 16,
    MAX_NAME_BYTES = 1024,
};

#define DELEGATED_STEM "files"

/* Junk is counted too, except in a zip, since it must be unpacked to get past it. */
static const UnpackLimits ARCHIVE_LIMITS = {
    .max_bytes = 256 * 1024 * 1024, .max_entries = 50000, .is_lenient = true};

typedef struct {
    const char *path;
    GatherTrust trust;
    Bundle *files;
    BuildArtifacts *artifacts; /* in the folder at `path`; NULL to keep what tools made */
    size_t bytes;
    guint64 unpacked_bytes; /* of the archives that are finished */
    unsigned folders;
    unsigned archives;
} Gathering;

static struct {
    GatherUnpacker *unpacker;
    const void *context;
} delegate;

void gather_delegate_unpacking(GatherUnpacker *unpacker, const void *context)
{
    delegate.unpacker = unpacker;
    delegate.context = context;
}

/* PyCharm offers to save a new script in "venv", so not all in that is junk. */
bool gather_is_junk(const char *name)
{
    static const char *const JUNK[] = {
        "__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini", "CMakeFiles", NULL,
    };
    static const char *const IN_VENV[] = {"bin",   "Scripts",    "lib",     "Lib",
                                          "lib64", "include",    "Include", "share",
                                          "etc",   "pyvenv.cfg", NULL};
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++) {
        if (**part == '.' || g_str_has_suffix(*part, "~") || g_strv_contains(JUNK, *part)) {
            return true;
        }
        if (strcmp(*part, "venv") == 0 && (!part[1] || g_strv_contains(IN_VENV, part[1]))) {
            return true;
        }
    }
    return false;
}

static char *join(const char *folder, const char *name)
{
    return *folder ? g_strconcat(folder, "/", name, NULL) : g_strdup(name);
}

static bool add_archive(Gathering *gathering, const char *name, const char *folder, GBytes *content,
                        int depth, GError **error);

static bool is_too_deep(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    return g_strv_length(parts) > MAX_FOLDER_DEPTH + 1 || strlen(name) > MAX_NAME_BYTES;
}

static bool add_file(Gathering *gathering, const char *name, GBytes *content, int archive_depth,
                     GError **error)
{
    if (gathering->trust == GATHER_UNTRUSTED && unpack_recognises(name)) {
        g_autofree char *shown = g_strconcat(gathering->path, ": ", name, NULL);
        g_autofree char *folder = g_strndup(name, file_extension(name) - 1 - name);
        return add_archive(gathering, shown, folder, content, archive_depth + 1, error);
    }
    if (is_too_deep(name)) {
        return error_input(error, "%s: holds a path more than %d folders deep or %d bytes long",
                           gathering->path, MAX_FOLDER_DEPTH, MAX_NAME_BYTES);
    }
    gathering->bytes += g_bytes_get_size(content);
    if (gathering->bytes > MAX_BYTES) {
        return error_input(error, "%s: its files are larger than the limit of %d MiB in all",
                           gathering->path, MAX_BYTES >> 20);
    }
    if (gathering->files->len == MAX_FILES) {
        return error_input(error, "%s: holds more than the limit of %d files", gathering->path,
                           MAX_FILES);
    }
    const BundleFile *earlier = bundle_find(gathering->files, name);
    if (earlier && !g_bytes_equal(earlier->content, content)) {
        return error_input(error, "%s: holds two different files named %s", gathering->path, name);
    }
    bundle_put(gathering->files, name, content);
    return true;
}

static bool refuse_link(const Gathering *gathering, const char *name, GError **error)
{
    return error_input(error, "%s: %s is a link or a special file; send the file itself",
                       gathering->path, name);
}

static bool count_unpacked(Gathering *gathering, const Unpack *unpack, GError **error)
{
    gathering->unpacked_bytes += unpack_bytes(unpack);
    if (gathering->unpacked_bytes > ARCHIVE_LIMITS.max_bytes) {
        return error_input(error, "%s: its archives unpack to more than the limit of %u MiB in all",
                           gathering->path, (unsigned)(ARCHIVE_LIMITS.max_bytes >> 20));
    }
    return true;
}

/* This takes a pass of its own, since a marker may come after the files that it is about. */
static BuildArtifacts *find_artifacts(const char *name, GBytes *content, GError **error)
{
    g_autoptr(BuildArtifacts) artifacts = build_artifacts_new();
    g_autoptr(Unpack) unpack = unpack_open(name, content, ARCHIVE_LIMITS, error);
    const UnpackEntry *entry = NULL;
    while (unpack && unpack_next(unpack, &entry, error)) {
        if (!entry) {
            return g_steal_pointer(&artifacts);
        }
        if (!unpack_check_name(unpack, error)) {
            break;
        }
        build_artifacts_scan_path(artifacts, entry->name);
    }
    return NULL;
}

static bool add_by_delegate(Gathering *gathering, const char *name, const char *folder,
                            GBytes *content, GError **error)
{
    g_autoptr(Bundle) archives = bundle_new();
    bundle_put(archives, DELEGATED_STEM ".zip", content);
    g_autoptr(Bundle) files = delegate.unpacker(archives, delegate.context, error);
    if (!files) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!g_str_has_prefix(file->name, DELEGATED_STEM "/")) {
            return error_system(error, "%s: was not unpacked as it should be", name);
        }
        g_autofree char *inner = join(folder, file->name + strlen(DELEGATED_STEM "/"));
        if (!add_file(gathering, inner, file->content, MAX_ARCHIVE_DEPTH, error)) {
            return false;
        }
    }
    return true;
}

static bool add_archive(Gathering *gathering, const char *name, const char *folder, GBytes *content,
                        int depth, GError **error)
{
    if (depth > MAX_ARCHIVE_DEPTH || ++gathering->archives > MAX_ARCHIVES) {
        return error_input(error, "%s: more than %d archives, or archives more than %d deep", name,
                           MAX_ARCHIVES, MAX_ARCHIVE_DEPTH);
    }
    if (delegate.unpacker) {
        return add_by_delegate(gathering, name, folder, content, error);
    }
    g_autoptr(BuildArtifacts) artifacts = find_artifacts(name, content, error);
    if (!artifacts) {
        return false;
    }
    g_autoptr(Unpack) unpack = unpack_open(name, content, ARCHIVE_LIMITS, error);
    const UnpackEntry *entry = NULL;
    while (unpack && unpack_next(unpack, &entry, error)) {
        if (!entry) {
            return count_unpacked(gathering, unpack, error);
        }
        if (gather_is_junk(entry->name) || build_artifacts_has(artifacts, entry->name)) {
            continue;
        }
        g_autofree char *inner = join(folder, entry->name);
        if (entry->kind != ENTRY_FILE) {
            return refuse_link(gathering, inner, error);
        }
        g_autoptr(GBytes) file = unpack_read(unpack, MAX_BYTES, error);
        if (!file || !add_file(gathering, inner, file, depth, error)) {
            break;
        }
    }
    return false;
}

static bool add_folder(Gathering *gathering, const char *folder, int depth, GError **error);

static bool add_folder_entry(Gathering *gathering, const char *name, int depth, GError **error)
{
    g_autofree char *path = g_build_filename(gathering->path, name, NULL);
    /* A folder is junk if any file in it would be. */
    g_autofree char *sample = g_strconcat(name, file_is_folder(path) ? "/file" : "", NULL);
    if (gather_is_junk(sample) ||
        (gathering->artifacts && build_artifacts_has(gathering->artifacts, sample))) {
        return true;
    }
    if (gathering->trust == GATHER_UNTRUSTED && g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return refuse_link(gathering, name, error);
    }
    if (file_is_folder(path)) {
        return add_folder(gathering, name, depth + 1, error);
    }
    g_autoptr(GBytes) content = file_read(path, MAX_BYTES, error);
    return content && add_file(gathering, name, content, 0, error);
}

static bool add_folder(Gathering *gathering, const char *folder, int depth, GError **error)
{
    if (depth > MAX_FOLDER_DEPTH || ++gathering->folders > MAX_FILES) {
        return error_input(error, "%s: more than %d folders, or folders more than %d deep",
                           gathering->path, MAX_FILES, MAX_FOLDER_DEPTH);
    }
    g_autofree char *path = g_build_filename(gathering->path, folder, NULL);
    g_auto(GStrv) names = file_list(path, error);
    if (gathering->artifacts) {
        build_artifacts_scan_folder(gathering->artifacts, gathering->path, folder);
    }
    for (char **name = names; name && *name; name++) {
        g_autofree char *inner = join(folder, *name);
        if (!add_folder_entry(gathering, inner, depth, error)) {
            return false;
        }
    }
    return names != NULL;
}

static bool add_path(Gathering *gathering, GError **error)
{
    const char *path = gathering->path;
    if (file_is_folder(path)) {
        return add_folder(gathering, "", 0, error);
    }
    bool archive = unpack_recognises(path);
    g_autoptr(GBytes) content = file_read(path, archive ? MAX_ARCHIVE_BYTES : MAX_BYTES, error);
    if (!content) {
        return false;
    }
    if (archive) {
        return add_archive(gathering, path, "", content, 1, error);
    }
    g_autofree char *name = g_path_get_basename(path);
    return add_file(gathering, name, content, 0, error);
}

static bool check_whole(const Gathering *gathering, GError **error)
{
    g_autofree char *clash = bundle_find_clash(gathering->files);
    if (clash) {
        return error_input(error, "%s: %s is both a file and a folder", gathering->path, clash);
    }
    if (gathering->files->len == 0) {
        return error_input(error, "%s: holds no files", gathering->path);
    }
    return true;
}

static Bundle *gather_whole(const char *path, GatherTrust trust, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(BuildArtifacts) artifacts = build_artifacts_new();
    Gathering gathering = {.path = path, .trust = trust, .files = files, .artifacts = artifacts};
    bool gathered = add_path(&gathering, error) && check_whole(&gathering, error);
    return gathered ? g_steal_pointer(&files) : NULL;
}

Bundle *gather_unwrap(Bundle *files)
{
    notebook_convert_all(files);
    return bundle_unwrap(files);
}

Bundle *gather(const char *path, GatherTrust trust, GError **error)
{
    g_autoptr(Bundle) files = gather_whole(path, trust, error);
    return files ? gather_unwrap(files) : NULL;
}

Bundle *gather_wrapped(const char *path, GError **error)
{
    return gather_whole(path, GATHER_UNTRUSTED, error);
}

static bool is_plain_path(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++) {
        if (!**part || strlen(*part) > NAME_MAX || strcmp(*part, ".") == 0 ||
            strcmp(*part, "..") == 0) {
            return false;
        }
    }
    return *name != '\0';
}

static Bundle *refuse_name(const char *name, GError **error)
{
    error_input(error, "\"%.100s\" cannot be the name of a source", name);
    return NULL;
}

Bundle *gather_sent_wrapped(const Bundle *sent, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(BuildArtifacts) artifacts = build_artifacts_new();
    Gathering gathering = {.path = "the submission", .trust = GATHER_UNTRUSTED, .files = files};
    for (size_t index = 0; index < sent->len; index++) {
        const char *name = bundle_file(sent, index)->name;
        if (!is_plain_path(name)) {
            return refuse_name(name, error);
        }
        build_artifacts_scan_path(artifacts, name);
    }
    for (size_t index = 0; index < sent->len; index++) {
        const BundleFile *file = bundle_file(sent, index);
        if (gather_is_junk(file->name) || build_artifacts_has(artifacts, file->name)) {
            continue;
        }
        if (!add_file(&gathering, file->name, file->content, 0, error)) {
            return NULL;
        }
    }
    return check_whole(&gathering, error) ? g_steal_pointer(&files) : NULL;
}

bool gather_check_bare_names(const Bundle *sent, GError **error)
{
    for (size_t index = 0; index < sent->len; index++) {
        const char *name = bundle_file(sent, index)->name;
        if (strchr(name, '/') || gather_is_junk(name)) {
            refuse_name(name, error);
            return false;
        }
    }
    return true;
}

Bundle *gather_sent(const Bundle *sent, GError **error)
{
    if (!gather_check_bare_names(sent, error)) {
        return NULL;
    }
    g_autoptr(Bundle) files = gather_sent_wrapped(sent, error);
    return files ? gather_unwrap(files) : NULL;
}

Bundle *gather_folder(const char *folder, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    Gathering gathering = {.path = folder, .trust = GATHER_TRUSTED, .files = files};
    return add_folder(&gathering, "", 0, error) ? g_steal_pointer(&files) : NULL;
}
