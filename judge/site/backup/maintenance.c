#include "site/backup/maintenance.h"

#include "base/file.h"
#include "base/terminal.h"
#include "site/backup/backup_format.h"
#include "site/backup/folder_swap.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

static int open_lock(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, MAINTENANCE_FOLDER, NULL);
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static bool wait_for_lock(int fd, int kind, const char *folder, const char *awaited, GError **error)
{
    if (flock(fd, kind | LOCK_NB) == 0) {
        return true;
    }
    if (errno == EWOULDBLOCK) {
        terminal_message("note", "%s: waiting for %s", folder, awaited);
    }
    if (flock(fd, kind) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "%s: cannot be locked", folder);
    }
    return true;
}

bool maintenance_check_user(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, backup_format_store_name(folder), NULL);
    struct stat status;
    if ((stat(path, &status) != 0 && stat(folder, &status) != 0) || status.st_uid == geteuid()) {
        return true;
    }
    const struct passwd *owner = getpwuid(status.st_uid);
    g_autofree char *name =
        owner ? g_strdup(owner->pw_name) : g_strdup_printf("'#%u'", (unsigned)status.st_uid);
    return error_input(error, "%s: belongs to another user; put \"sudo -u %s\" before the command",
                       folder, name);
}

int maintenance_begin(const char *folder, GError **error)
{
    auto_fd lock = open_lock(folder);
    /* A server locks the folder itself for as long as its store is open. */
    auto_fd served = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (!wait_for_lock(lock, LOCK_EX, folder, "another command", error) ||
        !wait_for_lock(served, LOCK_EX, folder, "the server to pause", error) ||
        !folder_swap_recover(folder, error)) {
        return -1;
    }
    return g_steal_fd(&lock);
}

bool maintenance_has_begun(const char *folder)
{
    auto_fd lock = open_lock(folder);
    return lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

bool maintenance_hold_off(const char *folder, int *lock, GError **error)
{
    static const char AWAITED[] = "a restore or an import";
    *lock = open_lock(folder);
    if (*lock < 0) {
        return true;
    }
    while (wait_for_lock(*lock, LOCK_SH, folder, AWAITED, error)) {
        if (!folder_swap_is_unfinished(folder)) {
            return true;
        }
        if (!wait_for_lock(*lock, LOCK_EX, folder, AWAITED, error) ||
            !folder_swap_recover(folder, error)) {
            return false;
        }
    }
    return false;
}
