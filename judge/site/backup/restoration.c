#include "site/backup/restoration.h"

#include "base/file.h"
#include "base/json.h"
#include "base/terminal.h"
#include "site/backup/backup_format.h"
#include "site/backup/backup_reader.h"
#include "site/backup/folder_swap.h"
#include "site/backup/maintenance.h"
#include "site/backup/workspace.h"
#include "site/host_log.h"
#include "site/site_lifecycle.h"

/* How many ids are passed over when a damaged store does not tell which it gave out. */
enum { UNKNOWN_IDS = 100000 };

typedef struct {
    const char *path; /* of the backup */
    const char *folder;
    char *unpacked;
    const char *store_name; /* the backup's */
} Restoration;

void restoration_result_clear(RestorationResult *result)
{
    g_free(result->made);
    g_free(result->replaced);
}

static bool check_folder(const char *folder, GError **error)
{
    if (backup_format_store_name(folder) || folder_swap_is_unfinished(folder)) {
        return true;
    }
    g_auto(GStrv) names = file_list_all(folder, error);
    for (char **name = names; name && *name; name++) {
        if (!backup_format_is_local(*name)) {
            return error_input(error,
                               "%s: is not a site or a contest, and is not empty; choose "
                               "another folder",
                               folder);
        }
    }
    return names != NULL;
}

/* Messages name the backup, and not the place where it is unpacked. */
static bool fail_in_backup(const Restoration *restoration, GError **error)
{
    error_replace(error, restoration->unpacked, restoration->path);
    return false;
}

static bool check_store(const Restoration *restoration, GError **error)
{
    if (!restoration->store_name) {
        return error_input(error, "%s: has no site.yaml or contest.yaml", restoration->path);
    }
    const char *present = backup_format_store_name(restoration->folder);
    if (present && strcmp(present, restoration->store_name) != 0) {
        bool is_site = strcmp(present, "site.db") == 0;
        return error_input(error, "%s: is a backup of %s, and %s is %s; restore it to a new folder",
                           restoration->path, is_site ? "one contest" : "a site",
                           restoration->folder, is_site ? "a site" : "one contest");
    }
    g_autofree char *path = g_build_filename(restoration->unpacked, restoration->store_name, NULL);
    g_autoptr(sqlite3) database = store_file_open(path, error);
    return database || fail_in_backup(restoration, error);
}

/* Tried on a copy of the store, since a contest's id may come from the name of its folder. */
static bool try_start(const Restoration *restoration, const Languages *languages,
                      const Workspace *workspace, GError **error)
{
    g_autofree char *path = g_build_filename(restoration->unpacked, restoration->store_name, NULL);
    g_autofree char *copy = g_build_filename(workspace->path, restoration->store_name, NULL);
    g_autoptr(SiteConfig) config = site_config_load(restoration->unpacked, languages, error);
    if (!config || !store_file_copy(path, copy, error)) {
        return fail_in_backup(restoration, error);
    }
    g_autoptr(Site) site = site_lifecycle_open_store(config, workspace->path, error);
    return site || fail_in_backup(restoration, error);
}

/* A file may have been half edited when the backup was made. That must not end a server. */
static bool check_starts(const Restoration *restoration, const Languages *languages,
                         const Workspace *workspace, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (try_start(restoration, languages, workspace, &cause)) {
        return true;
    }
    if (backup_format_store_name(restoration->folder)) {
        return error_input(error,
                           "the backup would not start; restore it to a new folder, and mend "
                           "it there: %s",
                           cause->message);
    }
    terminal_message("warning", "this must be mended before it starts: %s", cause->message);
    return true;
}

/* -1 if it cannot be read. */
static gint64 read_number(sqlite3 *database, const char *sql)
{
    g_autoptr(sqlite3_stmt) row = NULL;
    if (!database || sqlite3_prepare_v2(database, sql, -1, &row, NULL) != SQLITE_OK ||
        sqlite3_step(row) != SQLITE_ROW) {
        return -1;
    }
    return sqlite3_column_int64(row, 0);
}

/* `kind` is a column of `retired_ids`. The old store may be in any format, or damaged. */
static bool retire_ids(sqlite3 *restored, sqlite3 *old, const char *kind, GError **error)
{
    g_autofree char *last_sql = g_strdup_printf("SELECT %s FROM last_ids", kind);
    g_autofree char *highest_sql = g_strdup_printf("SELECT max(id) FROM %ss", kind);
    gint64 last = MAX(read_number(old, last_sql), read_number(old, highest_sql));
    if (last < 0) {
        last = read_number(restored, last_sql) + UNKNOWN_IDS;
    }
    g_autofree char *update = g_strdup_printf(
        "UPDATE retired_ids SET %s = max(%s, %" G_GINT64_FORMAT ")", kind, kind, last);
    return store_file_run(restored, update, error);
}

/* The backup's logins may have been ended since, and today's may be of members that it lacks. */
static bool adapt_store(const Restoration *restoration, const char *made, GError **error)
{
    g_autofree char *path = g_build_filename(restoration->unpacked, restoration->store_name, NULL);
    g_autofree char *old_path =
        g_build_filename(restoration->folder, restoration->store_name, NULL);
    g_autoptr(sqlite3) restored = store_file_connect(path, error);
    if (!restored || !store_file_run(restored, "DELETE FROM logins", error)) {
        return false;
    }
    if (file_is_regular(old_path)) {
        g_autoptr(sqlite3) old = store_file_connect(old_path, NULL);
        if (!retire_ids(restored, old, "submission", error) ||
            !retire_ids(restored, old, "clarification", error)) {
            return false;
        }
    }
    g_autofree char *absolute = g_canonicalize_filename(restoration->path, NULL);
    json_auto_t *fields = json_pack("{so ss}", "file", json_from_text(absolute), "made", made);
    return host_log_add_command(restored, "restore", fields, error);
}

static bool restore_into(const Engine *engine, const char *path, const char *folder,
                         RestorationResult *result, GError **error)
{
    if (!check_folder(folder, error) || !maintenance_check_user(folder, error)) {
        return false;
    }
    g_autoptr(Workspace) workspace = workspace_new(folder, error);
    if (!workspace) {
        return false;
    }
    g_autofree char *unpacked = g_build_filename(workspace->path, "backup", NULL);
    if (mkdir(unpacked, 0700) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", unpacked);
    }
    result->made = backup_reader_unpack(engine->box_config, path, unpacked, error);
    Restoration restoration = {path, folder, unpacked, backup_format_store_name(unpacked)};
    if (!result->made || !check_store(&restoration, error) ||
        !check_starts(&restoration, engine->languages, workspace, error)) {
        return false;
    }
    auto_fd lock = maintenance_begin(folder, error);
    return lock >= 0 && adapt_store(&restoration, result->made, error) &&
           folder_swap_run(folder, unpacked, &result->replaced, error);
}

bool restoration_run(const Engine *engine, const char *path, const char *folder,
                     RestorationResult *result, GError **error)
{
    bool is_new = !g_file_test(folder, G_FILE_TEST_EXISTS);
    if (is_new && mkdir(folder, 0700) != 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "cannot make %s", folder);
    }
    bool is_restored = restore_into(engine, path, folder, result, error);
    if (is_new && !is_restored) {
        file_remove_tree(folder);
    }
    return is_restored;
}
