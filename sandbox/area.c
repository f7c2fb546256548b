#include "area.h"

#include "fail.h"
#include "folder.h"
#include "process.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_TOLD_APART = 64 /* removed files; any more count once for each hold on them */
};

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
    unlinkat(base, path, 0);
    int file = openat(base, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      area == AREA_PROGRAM ? 0555 : 0755);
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

/* Files that have been removed still take space while a process holds them. */
typedef struct {
    const Cell *cell;
    dev_t device;
    uint64_t bytes;
    bool hidden;
    unsigned count;
    ino_t counted[MAX_TOLD_APART];
} Removed;

static void count_once(Removed *removed, ino_t inode, uint64_t bytes)
{
    for (unsigned index = 0; index < removed->count; index++) {
        if (removed->counted[index] == inode) {
            return;
        }
    }
    if (removed->count < MAX_TOLD_APART) {
        removed->counted[removed->count++] = inode;
    }
    removed->bytes += bytes;
}

static bool add_removed_file(int descriptors, const char *name, void *context)
{
    Removed *removed = context;
    struct stat status;
    if (fstatat(descriptors, name, &status, 0) == 0 && status.st_nlink == 0 &&
        status.st_dev == removed->device) {
        count_once(removed, status.st_ino, status.st_blocks * 512);
    }
    return true;
}

static void add_removed_files(pid_t pid, void *context)
{
    int descriptors = process_open(process_live_task(pid), "fd", O_DIRECTORY);
    if (descriptors >= 0) {
        folder_each(descriptors, add_removed_file, context);
        close(descriptors);
    }
}

/* The size of a removed file that is only mapped cannot be read, so it counts as the most. */
static void add_removed_mappings(pid_t pid, void *context)
{
    Removed *removed = context;
    int fd = process_open(process_live_task(pid), "maps", 0);
    /* A process that runs a file which it may not read is closed to the supervisor. */
    removed->hidden |= fd < 0 && errno == EACCES;
    FILE *maps = fd < 0 ? NULL : fdopen(fd, "r");
    if (!maps) {
        return;
    }
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, maps) > 0) {
        unsigned long inode = 0;
        if (strstr(line, removed->cell->folder) && strstr(line, " (deleted)\n") &&
            sscanf(line, "%*s %*s %*s %*s %lu", &inode) == 1) {
            count_once(removed, inode, removed->cell->setup.scratch_bytes);
        }
    }
    free(line);
    fclose(maps);
}

bool area_is_overfull(const Cell *cell, pid_t group)
{
    if (cell_is_private(cell) || is_untouched(cell)) {
        return false;
    }
    struct stat status;
    must(fstat(cell->work_fd, &status), "examine the work area");
    Removed removed = {.cell = cell, .device = status.st_dev};
    process_each(group, cell->setup.children, add_removed_files, &removed);
    process_each(group, cell->setup.children, add_removed_mappings, &removed);
    uint64_t bound = cell->setup.scratch_bytes;
    return removed.hidden || removed.bytes > bound ||
           folder_measure(cell->work_fd, WIRE_MAX_WORK_FILES) > bound - removed.bytes;
}
