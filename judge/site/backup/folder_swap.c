#include "site/backup/folder_swap.h"

#include "base/file.h"
#include "base/terminal.h"
#include "site/backup/backup_format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static char *name_place(const char *folder, const char *name)
{
    return g_build_filename(folder, MAINTENANCE_FOLDER, name, NULL);
}

static bool flush_disk(const char *folder, GError **error)
{
    auto_fd fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0 || syncfs(fd) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "%s: cannot be saved", folder);
    }
    return true;
}

static bool move(const char *from, const char *to, GError **error)
{
    struct stat status;
    if (lstat(to, &status) == 0) {
        return error_input(error, "%s: is in the way of %s; move it away", to, from);
    }
    if (rename(from, to) != 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "cannot move %s to %s", from, to);
    }
    return true;
}

static bool move_entries(const char *from, const char *to, GError **error)
{
    g_auto(GStrv) names = file_list_all(from, error);
    for (char **name = names; name && *name; name++) {
        g_autofree char *old_path = g_build_filename(from, *name, NULL);
        g_autofree char *new_path = g_build_filename(to, *name, NULL);
        if (!backup_format_is_local(*name) && !move(old_path, new_path, error)) {
            return false;
        }
    }
    return names != NULL;
}

/* Empties `place` into the folder, and removes it. */
static bool move_in(const char *place, const char *folder, GError **error)
{
    if (!move_entries(place, folder, error)) {
        return false;
    }
    if (rmdir(place) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot remove %s", place);
    }
    return true;
}

static char *name_replaced(const char *folder)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "replaced-%Y-%m-%d-%H%M%S");
    g_autofree char *first = name_place(folder, name);
    char *path = g_strdup(first);
    for (unsigned number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s-%u", first, number);
    }
    return path;
}

static bool go_on(const char *folder, char **replaced, GError **error)
{
    g_autofree char *leaving = name_place(folder, "leaving");
    g_autofree char *arriving = name_place(folder, "arriving");
    if (rmdir(leaving) != 0 && errno != ENOENT) {
        *replaced = name_replaced(folder);
        if (!move(leaving, *replaced, error)) {
            return false;
        }
    }
    return move_in(arriving, folder, error);
}

bool folder_swap_run(const char *folder, const char *new_folder, char **replaced, GError **error)
{
    g_autofree char *leaving = name_place(folder, "leaving");
    g_autofree char *arriving = name_place(folder, "arriving");
    if (mkdir(leaving, 0700) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", leaving);
    }
    if (!move_entries(folder, leaving, error) || !flush_disk(folder, error) ||
        !move(new_folder, arriving, error)) {
        move_in(leaving, folder, NULL);
        return false;
    }
    return go_on(folder, replaced, error) && flush_disk(folder, error);
}

bool folder_swap_is_unfinished(const char *folder)
{
    g_autofree char *leaving = name_place(folder, "leaving");
    g_autofree char *arriving = name_place(folder, "arriving");
    return file_is_folder(leaving) || file_is_folder(arriving);
}

bool folder_swap_recover(const char *folder, GError **error)
{
    g_autofree char *leaving = name_place(folder, "leaving");
    g_autofree char *arriving = name_place(folder, "arriving");
    if (file_is_folder(arriving)) {
        terminal_message("note",
                         "%s: finishing a restore that was cut short; what it replaces is "
                         "kept in " MAINTENANCE_FOLDER,
                         folder);
        g_autofree char *replaced = NULL;
        return go_on(folder, &replaced, error);
    }
    if (file_is_folder(leaving)) {
        terminal_message("note", "%s: undoing a restore that was cut short", folder);
        return move_in(leaving, folder, error);
    }
    return true;
}
