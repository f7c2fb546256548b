#include "site/backup/workspace.h"

#include "base/file.h"
#include "site/backup/backup_format.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX "work-"

/* A younger one may be about to be locked. */
enum { ABANDONED_SECONDS = 60 };

/* Root may make a backup, and must not shut the server's user out by that. */
static bool provide_home(const char *folder, const char *home, GError **error)
{
    if (mkdir(home, 0700) != 0) {
        return errno == EEXIST || error_errno(error, JUDGE_ERROR_INPUT, "cannot make %s", home);
    }
    g_autofree char *ignore_path = g_build_filename(home, ".gitignore", NULL);
    g_file_set_contents(ignore_path, "*\n", -1, NULL);
    struct stat status;
    if (geteuid() == 0 && stat(folder, &status) == 0 &&
        lchown(home, status.st_uid, status.st_gid) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "%s", home);
    }
    return true;
}

static int lock_folder(const char *path)
{
    auto_fd fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0 ? g_steal_fd(&fd) : -1;
}

static void remove_abandoned(const char *home)
{
    g_auto(GStrv) names = file_list(home, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(home, *name, NULL);
        struct stat status;
        if (!g_str_has_prefix(*name, PREFIX) || lstat(path, &status) != 0 ||
            status.st_mtime > time(NULL) - ABANDONED_SECONDS) {
            continue;
        }
        auto_fd lock = lock_folder(path);
        if (lock >= 0) {
            file_remove_tree(path);
        }
    }
}

Workspace *workspace_new(const char *folder, GError **error)
{
    g_autofree char *home = g_build_filename(folder, MAINTENANCE_FOLDER, NULL);
    if (!provide_home(folder, home, error)) {
        return NULL;
    }
    remove_abandoned(home);
    g_autofree char *path = g_build_filename(home, PREFIX "XXXXXX", NULL);
    if (!g_mkdtemp(path)) {
        error_errno(error, JUDGE_ERROR_INPUT, "cannot write in %s", home);
        return NULL;
    }
    /* The lock is on the folder around it, since a store locks the folder that it is in. */
    g_autoptr(Workspace) workspace = g_new(Workspace, 1);
    *workspace = (Workspace){g_build_filename(path, "files", NULL), lock_folder(path)};
    if (mkdir(workspace->path, 0700) != 0) {
        error_errno(error, JUDGE_ERROR_INPUT, "cannot write in %s", home);
        return NULL;
    }
    return g_steal_pointer(&workspace);
}

void workspace_free(Workspace *workspace)
{
    g_autofree char *locked = g_path_get_dirname(workspace->path);
    file_remove_tree(locked);
    file_close(&workspace->lock);
    g_free(workspace->path);
    g_free(workspace);
}
