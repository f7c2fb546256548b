#include "area.h"

#include "fail.h"
#include "folder.h"
#include "removed.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Any change to the work area's own entries moves its times away from this. */
static const struct timespec UNTOUCHED = {.tv_sec = 1000000000};

static const char *host_folder;

static void remove_host_folder(void)
{
    folder_remove(host_folder);
}

static int make_area(int base, const char *name)
{
    must(mkdirat(base, name, 0700), "make an area");
    return must(openat(base, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open an area");
}

void area_make_on_host(Cell *cell, const char *parent)
{
    char made[PATH_MAX];
    snprintf(made, sizeof made, "%s/judge-box-XXXXXX", parent);
    /* /proc names a program's files by their real paths. */
    if (!mkdtemp(made) || !realpath(made, cell->folder)) {
        fail("cannot make a folder in %s", parent);
    }
    host_folder = cell->folder;
    atexit(remove_host_folder);
    int base = must(open(cell->folder, O_PATH | O_CLOEXEC), "open the box's folder");
    cell->program_fd = make_area(base, WIRE_PROGRAM_FOLDER);
    cell->work_fd = make_area(base, WIRE_WORK_FOLDER);
    close(base);
}

void area_put(const Cell *cell, Area area, const char *path, int source)
{
    int base = area == AREA_PROGRAM ? cell->program_fd : cell->work_fd;
    folder_make_parents(base, path);
    trusted_call(SYS_unlinkat, base, (long)path, 0, 0);
    int file =
        trusted_open(base, path, O_WRONLY | O_CREAT | O_EXCL, area == AREA_PROGRAM ? 0555 : 0755);
    off_t offset = 0;
    ssize_t copied = file < 0 ? -1 : 1;
    while (copied > 0) {
        copied = sendfile(file, source, &offset, INT_MAX);
    }
    if (copied < 0 || close(file) < 0) {
        fail("cannot copy %s into the box", path);
    }
}

static bool is_untouched_time(struct timespec time)
{
    return time.tv_sec == UNTOUCHED.tv_sec && time.tv_nsec == UNTOUCHED.tv_nsec;
}

static bool is_untouched(const Cell *cell)
{
    struct stat status;
    must(fstat(cell->work_fd, &status), "examine the work area");
    if (!cell_is_private(cell)) {
        return is_untouched_time(status.st_mtim);
    }
    /* Here a program can set the times and the mode, to hide its files or to leave a note. */
    return is_untouched_time(status.st_mtim) && is_untouched_time(status.st_atim) &&
           (status.st_mode & ALLPERMS) == 0700 && folder_is_empty(cell->work_fd);
}

void area_clear(const Cell *cell, Area area)
{
    if (area == AREA_PROGRAM) {
        must_succeed(folder_empty(cell->program_fd), "empty the program area");
        return;
    }
    if (is_untouched(cell)) {
        return;
    }
    if (cell_is_private(cell)) {
        must(fchmod(cell->work_fd, 0700), "reset the work area's mode");
    }
    must_succeed(folder_empty(cell->work_fd), "empty the work area");
    const struct timespec times[] = {UNTOUCHED, UNTOUCHED};
    must(trusted_call(SYS_utimensat, cell->work_fd, 0, (long)times, 0), "reset the work area");
}

bool area_is_overfull(const Cell *cell, pid_t group)
{
    if (cell_is_private(cell) || is_untouched(cell)) {
        return false;
    }
    uint64_t bound = cell->setup.scratch_bytes;
    uint64_t removed = removed_measure(cell, group);
    return removed > bound || folder_measure(cell->work_fd, WIRE_MAX_WORK_FILES) > bound - removed;
}
