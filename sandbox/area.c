#include "area.h"

#include "fail.h"
#include "folder.h"
#include "removed_files.h"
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

void area_make_on_host(BoxState *box, const char *parent)
{
    char made[PATH_MAX];
    snprintf(made, sizeof made, "%s/judge-box-XXXXXX", parent);
    /* /proc names a program's files by their real paths. */
    if (!mkdtemp(made) || !realpath(made, box->folder)) {
        fail("cannot make a folder in %s", parent);
    }
    host_folder = box->folder;
    atexit(remove_host_folder);
    int base = must(open(box->folder, O_PATH | O_CLOEXEC), "open the box's folder");
    box->program_fd = make_area(base, WIRE_PROGRAM_FOLDER);
    box->work_fd = make_area(base, WIRE_WORK_FOLDER);
    close(base);
}

static bool copy_all(int target, int source)
{
    off_t offset = 0;
    ssize_t copied = 0;
    do {
        copied = sendfile(target, source, &offset, INT_MAX);
    } while (copied > 0);
    return copied == 0;
}

void area_put(const BoxState *box, BoxArea area, const char *path, int source)
{
    int base = area == AREA_PROGRAM ? box->program_fd : box->work_fd;
    mode_t mode = area == AREA_PROGRAM ? 0555 : 0755;
    folder_make_parents(base, path);
    trusted_call(SYS_unlinkat, base, (long)path, 0, 0);
    int file = trusted_open(base, path, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (file < 0 || !copy_all(file, source) || close(file) < 0) {
        fail("cannot copy %s into the box", path);
    }
}

static bool is_untouched_time(struct timespec time)
{
    return time.tv_sec == UNTOUCHED.tv_sec && time.tv_nsec == UNTOUCHED.tv_nsec;
}

static bool is_untouched(const BoxState *box)
{
    struct stat status;
    must(fstat(box->work_fd, &status), "examine the work area");
    if (!box_state_has_namespaces(box)) {
        return is_untouched_time(status.st_mtim);
    }
    /* Here a program can set the times and the mode, to hide files or pass data to the next run. */
    if (!is_untouched_time(status.st_mtim) || !is_untouched_time(status.st_atim)) {
        return false;
    }
    return (status.st_mode & ALLPERMS) == 0700 && folder_is_empty(box->work_fd);
}

void area_clear(const BoxState *box, BoxArea area)
{
    if (area == AREA_PROGRAM) {
        must_succeed(folder_empty(box->program_fd), "empty the program area");
        return;
    }
    if (is_untouched(box)) {
        return;
    }
    if (box_state_has_namespaces(box)) {
        must(fchmod(box->work_fd, 0700), "reset the work area's mode");
    }
    must_succeed(folder_empty(box->work_fd), "empty the work area");
    const struct timespec times[] = {UNTOUCHED, UNTOUCHED};
    must(trusted_call(SYS_utimensat, box->work_fd, 0, (long)times, 0), "reset the work area");
}

bool area_is_overfull(const BoxState *box, pid_t group)
{
    if (box_state_has_namespaces(box) || is_untouched(box)) {
        return false;
    }
    uint64_t bound = box->setup.scratch_bytes;
    uint64_t removed = removed_files_measure(box, group);
    if (removed > bound) {
        return true;
    }
    return folder_measure(box->work_fd, WIRE_MAX_WORK_FILES) > bound - removed;
}
