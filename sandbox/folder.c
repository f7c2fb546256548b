#include "folder.h"

#include "trusted.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_MEASURED_DEPTH = 32 };

static int open_folder(int parent, const char *name)
{
    return trusted_open(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW, 0);
}

static bool unlink_name(int folder, const char *name, int flags)
{
    return trusted_call(SYS_unlinkat, folder, (long)name, flags, 0) == 0;
}

bool folder_each(int folder, FolderVisit *visit, void *context)
{
    _Alignas(struct dirent64) char buffer[2048];
    if (lseek(folder, 0, SEEK_SET) < 0) {
        return false;
    }
    ssize_t size = 0;
    while ((size = getdents64(folder, buffer, sizeof buffer)) > 0) {
        for (ssize_t offset = 0; offset < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(buffer + offset);
            offset += entry->d_reclen;
            bool dots = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
            if (!dots && !visit(folder, entry->d_name, context)) {
                return false;
            }
        }
    }
    return size == 0;
}

void folder_make_parents(int base, const char *path)
{
    char parent[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        trusted_call(SYS_mkdirat, base, (long)parent, 0755, 0);
    }
}

const char *folder_path_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] != '\0' && path[length] != '/')) {
        return NULL;
    }
    return path + length;
}

static bool stop_at_once(int folder, const char *name, void *context)
{
    (void)folder;
    (void)name;
    (void)context;
    return false;
}

bool folder_is_empty(int folder)
{
    return folder_each(folder, stop_at_once, NULL);
}

typedef struct {
    int top;
    unsigned long next_name;
} FolderEmptying;

/* Unlinks a file, and returns true. A folder is made accessible instead, with errno EISDIR. */
static bool unlink_or_unlock(int folder, const char *name)
{
    if (unlink_name(folder, name, 0) || errno == ENOENT) {
        return true;
    }
    if (errno == EISDIR) {
        trusted_call(SYS_fchmodat, folder, (long)name, 0700, 0);
        errno = EISDIR;
    }
    return false;
}

/* Moving subfolders to the top, instead of descending, handles any depth with one descriptor. */
static bool remove_or_lift(int folder, const char *name, void *context)
{
    FolderEmptying *emptying = context;
    if (unlink_or_unlock(folder, name)) {
        return true;
    }
    /* The first says that it is a folder, and the others that the new name is taken. */
    while (errno == EISDIR || errno == EEXIST || errno == ENOTEMPTY || errno == ENOTDIR) {
        char lifted[32];
        snprintf(lifted, sizeof lifted, ".%lu", emptying->next_name++);
        if (trusted_call(SYS_renameat2, folder, (long)name, emptying->top, (long)lifted) == 0) {
            return true;
        }
    }
    return false;
}

static bool remove_entry(int top, const char *name, void *context)
{
    if (unlink_or_unlock(top, name)) {
        return true;
    }
    if (errno != EISDIR) {
        return false;
    }
    int folder = open_folder(top, name);
    if (folder < 0) {
        return false;
    }
    bool emptied = folder_each(folder, remove_or_lift, context);
    close(folder);
    if (!emptied) {
        return false;
    }
    /* What the walk missed is removed in the next round. */
    return unlink_name(top, name, AT_REMOVEDIR) || errno == ENOTEMPTY;
}

bool folder_empty(int folder)
{
    FolderEmptying emptying = {.top = folder};
    while (!folder_is_empty(folder)) {
        if (!folder_each(folder, remove_entry, &emptying)) {
            return false;
        }
    }
    return true;
}

bool folder_remove(const char *path)
{
    int folder = open_folder(AT_FDCWD, path);
    if (folder < 0) {
        return false;
    }
    bool emptied = folder_empty(folder);
    close(folder);
    return emptied && unlink_name(AT_FDCWD, path, AT_REMOVEDIR);
}

typedef struct {
    uint64_t bytes;
    unsigned files_left;
    unsigned depth;
} FolderMeasuring;

static bool measure_entry(int parent, const char *name, void *context)
{
    FolderMeasuring *measuring = context;
    struct stat status;
    if (trusted_stat(parent, name, &status, AT_SYMLINK_NOFOLLOW) < 0) {
        return errno == ENOENT;
    }
    measuring->bytes += status.st_blocks * S_BLKSIZE;
    if (measuring->files_left-- == 0 || measuring->depth > MAX_MEASURED_DEPTH) {
        return false;
    }
    if (!S_ISDIR(status.st_mode)) {
        return true;
    }
    int folder = open_folder(parent, name);
    if (folder < 0) {
        return errno != EACCES;
    }
    measuring->depth++;
    bool seen = folder_each(folder, measure_entry, measuring);
    measuring->depth--;
    /* The program is still running, and may have just removed the folder. */
    if (!seen && fstat(folder, &status) == 0) {
        seen = status.st_nlink == 0;
    }
    close(folder);
    return seen;
}

uint64_t folder_measure(int folder, unsigned max_files)
{
    FolderMeasuring measuring = {.files_left = max_files};
    if (!folder_each(folder, measure_entry, &measuring)) {
        return UINT64_MAX;
    }
    return measuring.bytes;
}
