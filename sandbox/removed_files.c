#include "removed_files.h"

#include "fail.h"
#include "folder.h"
#include "process.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_TOLD_APART = 64, /* a file beyond these counts once for each descriptor or mapping */
    MAX_REMEMBERED = 256,
};

typedef struct {
    dev_t device;
    ino_t inode;
    int fd;
    bool is_held; /* by a process, in the measure under way */
} RememberedFile;

static RememberedFile remembered[MAX_REMEMBERED];
static unsigned remembered_count;

typedef struct {
    const BoxState *box;
    dev_t device;
    uint64_t bytes;
    bool hidden; /* some process could not be examined */
    unsigned count;
    ino_t counted[MAX_TOLD_APART];
} RemovedFiles;

static void forget_one(unsigned index)
{
    close(remembered[index].fd);
    remembered[index] = remembered[--remembered_count];
}

void removed_files_forget(void)
{
    while (remembered_count > 0) {
        forget_one(0);
    }
}

static RememberedFile *find_remembered(dev_t device, ino_t inode)
{
    for (unsigned index = 0; index < remembered_count; index++) {
        if (remembered[index].device == device && remembered[index].inode == inode) {
            return &remembered[index];
        }
    }
    return NULL;
}

void removed_files_remember(const char *path)
{
    if (remembered_count == MAX_REMEMBERED) {
        return;
    }
    struct stat status;
    int fd = trusted_open(AT_FDCWD, path, O_PATH | O_NOFOLLOW, 0);
    if (fd < 0) {
        return;
    }
    if (fstat(fd, &status) < 0 || !S_ISREG(status.st_mode) ||
        find_remembered(status.st_dev, status.st_ino)) {
        close(fd);
        return;
    }
    remembered[remembered_count++] = (RememberedFile){status.st_dev, status.st_ino, fd, false};
}

/* `bytes` stands for the size of a file that is not remembered. */
static void count_once(RemovedFiles *removed, ino_t inode, uint64_t bytes)
{
    RememberedFile *file = find_remembered(removed->device, inode);
    struct stat status;
    if (file && fstat(file->fd, &status) == 0) {
        file->is_held = true;
        bytes = status.st_blocks * S_BLKSIZE;
    }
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
    RemovedFiles *removed = context;
    struct stat status;
    if (trusted_stat(descriptors, name, &status, 0) != 0) {
        return true;
    }
    if (status.st_nlink == 0 && status.st_dev == removed->device) {
        count_once(removed, status.st_ino, status.st_blocks * S_BLKSIZE);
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

/* A mapped file of unknown size counts as the whole scratch space. */
static void add_removed_mappings(pid_t pid, void *context)
{
    RemovedFiles *removed = context;
    int fd = process_open(process_live_task(pid), "maps", 0);
    if (fd < 0) {
        /* A process that runs a file which it may not read is closed to the supervisor. */
        removed->hidden |= errno == EACCES;
        return;
    }
    FILE *maps = fdopen(fd, "r");
    if (!maps) {
        return;
    }
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, maps) > 0) {
        unsigned long inode = 0;
        bool is_removed = strstr(line, removed->box->folder) && strstr(line, " (deleted)\n");
        if (is_removed && sscanf(line, "%*s %*s %*s %*s %lu", &inode) == 1) {
            count_once(removed, inode, removed->box->setup.scratch_bytes);
        }
    }
    free(line);
    fclose(maps);
}

uint64_t removed_files_measure(const BoxState *box, pid_t group)
{
    struct stat status;
    must(fstat(box->work_fd, &status), "examine the work area");
    RemovedFiles removed = {.box = box, .device = status.st_dev};
    process_each(group, box->setup.children, add_removed_files, &removed);
    process_each(group, box->setup.children, add_removed_mappings, &removed);
    for (unsigned index = remembered_count; index-- > 0;) {
        /* One that still has a name may be just about to lose it. */
        bool is_named = fstat(remembered[index].fd, &status) == 0 && status.st_nlink > 0;
        if (remembered[index].is_held || is_named) {
            remembered[index].is_held = false;
        } else {
            forget_one(index);
        }
    }
    return removed.hidden ? UINT64_MAX : removed.bytes;
}
