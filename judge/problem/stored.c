#include "problem/stored.h"

#include "base/file.h"
#include "base/gather.h"
#include "problem/plan.h"

#include <dirent.h>
#include <errno.h>

enum { MAX_DEPTH = 16, MAX_ENTRIES = 1000 * 1000 };

typedef struct {
    const char *data_folder;
    GHashTable *stored;
    size_t entries;
} Scan;

static void stored_free(void *data)
{
    Stored *stored = data;
    g_free(stored->input);
    g_free(stored->answer);
    g_free(stored->output);
    g_free(stored);
}

static bool note_file(Scan *scan, const char *file, GError **error)
{
    const char *extension = file_extension(file);
    bool is_input = g_ascii_strcasecmp(extension, "in") == 0;
    bool is_answer = g_ascii_strcasecmp(extension, "ans") == 0;
    if (!is_input && !is_answer && g_ascii_strcasecmp(extension, "out") != 0) {
        return true;
    }
    g_autofree char *name = g_strndup(file, extension - 1 - file);
    Stored *stored = g_hash_table_lookup(scan->stored, name);
    if (!stored) {
        stored = g_new0(Stored, 1);
        g_hash_table_insert(scan->stored, g_steal_pointer(&name), stored);
    }
    char **answer_slot = is_answer ? &stored->answer : &stored->output;
    char **slot = is_input ? &stored->input : answer_slot;
    if (*slot) {
        return error_input(error, "%s: %s and %s differ only in letter case; remove one",
                           scan->data_folder, *slot, file);
    }
    *slot = g_strdup(file);
    return true;
}

static bool scan_folder(Scan *scan, const char *folder, int depth, GError **error);

/* A plain folder keeps its programs beside its tests. */
static bool holds_no_tests(const char *folder, const char *name)
{
    static const char *const OWN[] = {"include", "starter", "submissions", "statement", NULL};
    return gather_is_junk(name) || g_str_has_suffix(name, ".files") ||
           (!*folder && g_strv_contains(OWN, name));
}

static bool scan_entry(Scan *scan, const char *folder, const struct dirent *entry, int depth,
                       GError **error)
{
    if (holds_no_tests(folder, entry->d_name)) {
        return true;
    }
    g_autofree char *name = g_build_filename(folder, entry->d_name, NULL);
    g_autofree char *path = g_build_filename(scan->data_folder, name, NULL);
    if (++scan->entries > MAX_ENTRIES) {
        return error_input(error, "%s: more than the limit of %d files", scan->data_folder,
                           MAX_ENTRIES);
    }
    if (entry->d_type != DT_REG && file_is_folder(path)) {
        return scan_folder(scan, name, depth + 1, error);
    }
    return note_file(scan, name, error);
}

static bool scan_folder(Scan *scan, const char *folder, int depth, GError **error)
{
    g_autofree char *path = g_build_filename(scan->data_folder, folder, NULL);
    if (depth > MAX_DEPTH) {
        return error_input(error, "%s: folders more than %d deep; is there a loop of links?", path,
                           MAX_DEPTH);
    }
    DIR *dir = opendir(path);
    if (!dir) {
        return errno == ENOENT || error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
    }
    bool ok = true;
    for (const struct dirent *entry = readdir(dir); entry && ok; entry = readdir(dir)) {
        ok = scan_entry(scan, folder, entry, depth, error);
    }
    closedir(dir);
    return ok;
}

bool stored_scan(Loading *loading, GError **error)
{
    loading->ledger = ledger_load(loading->problem->data_folder);
    loading->stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stored_free);
    Scan scan = {.data_folder = loading->problem->data_folder, .stored = loading->stored};
    if (loading->format == FORMAT_PLAIN) {
        return scan_folder(&scan, "", 0, error);
    }
    if (!scan_folder(&scan, "sample", 1, error) || !scan_folder(&scan, "secret", 1, error)) {
        return false;
    }
    /* Some packages keep their tests in data/ itself. */
    return g_hash_table_size(loading->stored) > 0 || plan_exists(loading) ||
           scan_folder(&scan, "", 0, error);
}

char *stored_path(const Loading *loading, const char *file)
{
    return g_build_filename(loading->problem->data_folder, file, NULL);
}

bool stored_is_users(const Loading *loading, const char *file)
{
    return file && !ledger_owns(loading->ledger, file);
}

bool stored_is_checked_out(const Loading *loading, const char *file)
{
    return stored_is_users(loading, file) &&
           g_hash_table_contains(loading->ledger->checksums, file) &&
           ledger_examine(loading->ledger, file, NULL) == FILE_STALE;
}

bool stored_is_by_hand(const Loading *loading, const char *file)
{
    return stored_is_users(loading, file) && !stored_is_checked_out(loading, file);
}
