#include "problem/formats/archive/extraction.h"

#include "base/file.h"
#include "base/gather.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define LEAST_ALLOWED_BYTES (512ULL << 20)
#define MOST_ALLOWED_BYTES (16ULL << 30)

enum { MAX_EXPANSION = 200, MAX_ENTRIES = 500 * 1000 };

UnpackLimits extraction_limits(GBytes *content, bool is_lenient)
{
    guint64 max_bytes = (guint64)g_bytes_get_size(content) * MAX_EXPANSION;
    return (UnpackLimits){CLAMP(max_bytes, LEAST_ALLOWED_BYTES, MOST_ALLOWED_BYTES), MAX_ENTRIES,
                          .is_lenient = is_lenient, .has_many_authors = is_lenient};
}

/* A .timelimit is the one hidden file that a package needs. */
static bool is_skipped(const Extraction *extraction, const UnpackEntry *entry)
{
    if (entry->flaw == ENTRY_NAME_CLIMBS) {
        return false;
    }
    g_autofree char *name = g_path_get_basename(entry->name);
    if (strcmp(name, ".timelimit") != 0) {
        return extraction->is_junk(entry->name);
    }
    g_autofree char *folder = g_path_get_dirname(entry->name);
    return strchr(entry->name, '/') && extraction->is_junk(folder);
}

static void remember_junk(const Extraction *extraction, const UnpackEntry *entry)
{
    if (!extraction->junk || entry->flaw != ENTRY_NAME_OK) {
        return;
    }
    char *path = g_strdup(entry->name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (extraction->is_junk(path)) {
            break;
        }
        *slash = '/';
    }
    g_hash_table_add(extraction->junk, path);
}

bool extraction_each_entry(const Extraction *extraction, EntryVisitor *visit, GError **error)
{
    g_autoptr(Unpack) unpack =
        unpack_open(extraction->path, extraction->content, extraction->limits, error);
    if (!unpack) {
        return false;
    }
    const UnpackEntry *entry = NULL;
    while (unpack_next(unpack, &entry, error)) {
        if (!entry) {
            return true;
        }
        if (is_skipped(extraction, entry)) {
            remember_junk(extraction, entry);
        } else if (!visit(extraction, unpack, entry, error)) {
            return false;
        }
    }
    return false;
}

char *extraction_resolve_link(const UnpackEntry *entry)
{
    /* No entry can have this name, so a path that leaves the top cannot come back into it. */
    static const char TOP[] = "/.top/";
    g_autofree char *own =
        g_strconcat(TOP, entry->kind == ENTRY_HARD_LINK ? "x" : entry->name, NULL);
    g_autofree char *from = g_path_get_dirname(own);
    g_autofree char *target = g_canonicalize_filename(entry->target, from);
    return g_str_has_prefix(target, TOP) ? g_strdup(target + strlen(TOP)) : NULL;
}

bool extraction_check_entry(const Extraction *extraction, Unpack *unpack G_GNUC_UNUSED,
                            const UnpackEntry *entry, GError **error)
{
    if (entry->kind == ENTRY_FILE) {
        return true;
    }
    if (entry->kind == ENTRY_SPECIAL) {
        return error_input(error, "%s: %s is a device or a FIFO", extraction->path, entry->name);
    }
    g_autofree char *target = extraction_resolve_link(entry);
    if (!target) {
        return error_input(error, "%s: the link %s leads out of the archive, to %s",
                           extraction->path, entry->name, entry->target);
    }
    return true;
}

bool extraction_fail_to_write(const Extraction *extraction, const UnpackEntry *entry,
                              GError **error)
{
    if (errno == EEXIST || errno == ENOTDIR) {
        return error_input(error, "%s: two entries claim the name %s", extraction->path,
                           entry->name);
    }
    return error_errno(error, JUDGE_ERROR_SYSTEM, "%s: cannot unpack %s into %s", extraction->path,
                       entry->name, extraction->folder);
}

bool extraction_write_content(const Extraction *extraction, const UnpackEntry *entry,
                              GBytes *content, GError **error)
{
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0 || !file_write_bytes(fd, content)) {
        return extraction_fail_to_write(extraction, entry, error);
    }
    return true;
}

bool extraction_make_parent(const Extraction *extraction, const UnpackEntry *entry, GError **error)
{
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0700) < 0) {
        return extraction_fail_to_write(extraction, entry, error);
    }
    return true;
}

bool extraction_write_link(const Extraction *extraction, Unpack *unpack G_GNUC_UNUSED,
                           const UnpackEntry *entry, GError **error)
{
    if (entry->kind == ENTRY_FILE) {
        return true;
    }
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    g_autofree char *from_top = extraction_resolve_link(entry);
    g_autoptr(GString) target = g_string_new(from_top);
    for (const char *slash = strchr(entry->name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_string_prepend(target, "../");
    }
    if (symlink(target->str, path) != 0) {
        return extraction_fail_to_write(extraction, entry, error);
    }
    return true;
}

static const char *const HIDDEN_FOLDERS[] = {".meta", ".docs", ".github", NULL};

bool extraction_is_junk_in_problem(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++) {
        if (g_strv_contains(HIDDEN_FOLDERS, *part)) {
            **part = '_';
        }
    }
    g_autofree char *visible = g_strjoinv("/", parts);
    return gather_is_junk(visible);
}

static bool has_hidden_folder(const char *folder)
{
    for (const char *const *name = HIDDEN_FOLDERS; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (file_is_folder(path)) {
            return true;
        }
    }
    return false;
}

char *extraction_unwrap(char *folder)
{
    static const char *const OWN[] = {"data", "sample", "secret", "submissions", NULL};
    g_auto(GStrv) names = file_list(folder, NULL);
    if (!names || g_strv_length(names) != 1 || g_strv_contains(OWN, names[0]) ||
        has_hidden_folder(folder)) {
        return folder;
    }
    g_autofree char *inner = g_build_filename(folder, names[0], NULL);
    if (!file_is_folder(inner) || g_file_test(inner, G_FILE_TEST_IS_SYMLINK)) {
        return folder;
    }
    g_free(folder);
    return extraction_unwrap(g_steal_pointer(&inner));
}
