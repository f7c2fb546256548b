#include "box/preload/descriptors.h"

#include "box/preload/proc_list.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    int fd;
    int dup_flags;
    off_t offset;
    char path[32];
} OpenFile;

static OpenFile files[PROC_LIST_CAPACITY];
static int file_count;

/* Before version 21, Java keeps one to put in the place of a file that it is closing. */
static bool is_closed_socket(int fd, const struct stat *status)
{
    struct pollfd hang_up = {.fd = fd};
    return S_ISSOCK(status->st_mode) && poll(&hang_up, 1, 0) > 0;
}

static bool record(int fd, const struct stat *status)
{
    OpenFile *file = &files[file_count++];
    file->fd = fd;
    file->dup_flags = fcntl(fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0;
    if (is_closed_socket(fd, status)) {
        snprintf(file->path, sizeof file->path, "/dev/null");
        return true;
    }
    snprintf(file->path, sizeof file->path, "/proc/self/fd/%d", fd);
    file->offset = lseek(fd, 0, SEEK_CUR);
    bool is_file = S_ISREG(status->st_mode) || S_ISCHR(status->st_mode);
    return is_file && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY && file->offset >= 0;
}

/* A line of /proc/self/maps has the mapping's rights, such as " rw-s ", with "s" for shared. */
static bool has_writable_shared_mapping(void)
{
    enum { OVERLAP = 4 };
    char text[4096] = "";
    int fd = open("/proc/self/maps", O_RDONLY);
    ssize_t size = 0;
    bool found = false;
    while (!found && (size = read(fd, text + OVERLAP, sizeof text - OVERLAP)) > 0) {
        found = memmem(text, OVERLAP + size, "w-s ", 4) || memmem(text, OVERLAP + size, "wxs ", 4);
        memmove(text, text + size, OVERLAP);
    }
    close(fd);
    return size != 0;
}

bool descriptors_record(void)
{
    ProcList descriptors;
    if (!proc_list_read("/proc/self/fd", &descriptors)) {
        return false;
    }
    for (int index = 0; index < descriptors.count; index++) {
        int fd = descriptors.numbers[index];
        struct stat status;
        /* The one that the list was read from is closed by now. */
        if (fd > STDERR_FILENO && fstat(fd, &status) == 0 && !record(fd, &status)) {
            return false;
        }
    }
    return !has_writable_shared_mapping();
}

bool descriptors_reopen(void)
{
    for (const OpenFile *file = files; file < files + file_count; file++) {
        int fd = open(file->path, O_RDONLY);
        if (fd < 0 || lseek(fd, file->offset, SEEK_SET) < 0 ||
            dup3(fd, file->fd, file->dup_flags) < 0) {
            return false;
        }
        close(fd);
    }
    return true;
}
