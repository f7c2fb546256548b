#include "site/backup/backup_file.h"

#include "base/archive/archive_writer.h"
#include "base/file.h"
#include "base/json.h"
#include "base/terminal.h"
#include "site/backup/backup_format.h"
#include "site/backup/backup_writer.h"
#include "site/backup/maintenance.h"
#include "site/backup/workspace.h"
#include "site/host_log.h"

#include <fcntl.h>
#include <unistd.h>

enum { BLOCK_BYTES = 64 * 1024 };

static bool check_path(const char *folder, const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *real_folder = realpath(folder, NULL);
    if (real_parent && real_folder && file_is_within(real_parent, real_folder)) {
        return error_input(error,
                           "%s: is inside %s, so each backup would hold the last; save it "
                           "elsewhere",
                           path, folder);
    }
    return archive_writer_check_target(path, true, error);
}

static bool fill(BackupWriter *writer, int fd, const char *path, GError **error)
{
    for (;;) {
        char block[BLOCK_BYTES];
        gssize count = backup_writer_read(writer, block, sizeof block, error);
        if (count < 0) {
            return false;
        }
        if (!file_write_all(fd, block, count) || (count == 0 && fsync(fd) != 0)) {
            return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be written", path);
        }
        if (count == 0) {
            return true;
        }
    }
}

static bool write_whole(BackupWriter *writer, const char *path, GError **error)
{
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    auto_fd fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0600);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be written", path);
    }
    bool is_saved = fill(writer, fd, path, error);
    if (is_saved && rename(draft, path) != 0) {
        is_saved = error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be put in place", path);
    }
    if (!is_saved) {
        unlink(draft);
    }
    return is_saved;
}

/* A store in an older format has no log, and a backup does not migrate it. */
static void log_backup(const char *folder, const char *path)
{
    g_autofree char *store_path = g_build_filename(folder, backup_format_store_name(folder), NULL);
    g_autoptr(sqlite3) database = store_file_connect(store_path, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    json_auto_t *fields = json_pack("{so}", "file", json_from_text(absolute));
    g_autoptr(GError) error = NULL;
    if (database && store_file_is_current(database) &&
        !host_log_add_command(database, "backup", fields, &error)) {
        terminal_message("warning", "the backup was made but not logged: %s", error->message);
    }
}

bool backup_file_save(const char *folder, const char *path, GError **error)
{
    if (!check_path(folder, path, error)) {
        return false;
    }
    /* With its first workspace, a folder gets the lock. */
    g_autoptr(Workspace) first G_GNUC_UNUSED =
        backup_format_store_name(folder) ? workspace_new(folder, NULL) : NULL;
    auto_fd lock = -1;
    if (!maintenance_hold_off(folder, &lock, error)) {
        return false;
    }
    g_autoptr(BackupWriter) writer = backup_writer_new(folder, error);
    if (!writer || !write_whole(writer, path, error)) {
        return false;
    }
    log_backup(folder, path);
    return true;
}
