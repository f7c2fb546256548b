#include "path_proxy.h"

#include "path_rights.h"
#include "process.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { MAX_HELD = 3 };

/* Each function below returns -1 with errno set if it fails. */
typedef struct {
    const BoxState *box;
    pid_t group;
    const PathRequest *request;
    int held[MAX_HELD]; /* closed when the call is done */
    size_t held_count;
} PathProxy;

static int refuse(int error)
{
    errno = error;
    return -1;
}

/* O_PATH has no effect on the file, whatever it turns out to be. */
static int find(PathProxy *proxy, const char *path, int flags, PathRights *rights)
{
    int fd = trusted_open(AT_FDCWD, path, O_PATH | flags, 0);
    if (fd >= 0) {
        proxy->held[proxy->held_count++] = fd;
        *rights = path_rights_of(proxy->box, proxy->group, fd);
    }
    return fd;
}

static int find_at_least(PathProxy *proxy, const char *path, int flags, PathRights least)
{
    PathRights rights = RIGHTS_NONE;
    int fd = find(proxy, path, flags, &rights);
    if (fd >= 0 && rights < least) {
        return refuse(EACCES);
    }
    return fd;
}

static int follow_flag(const PathRequest *request)
{
    return request->flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0;
}

/*
 * The folder, in the work area, that holds the last name of an absolute path. That name must go
 * only to calls that do not follow it, all of which refuse "..".
 */
static int find_parent(PathProxy *proxy, const char *path, const char **name)
{
    /* Back over any slashes at the end, and then over the last name. */
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    while (path[length - 1] != '/') {
        length--;
    }
    char parent[PATH_MAX];
    memcpy(parent, path, length);
    parent[length] = '\0';
    *name = path + length;
    return find_at_least(proxy, parent, O_DIRECTORY, RIGHTS_WORK_AREA);
}

static mode_t mode_to_create(const PathRequest *request)
{
    char status[PROCESS_STATUS_BYTES];
    process_read(request->task, "status", status, sizeof status);
    const char *mask = strstr(status, "\nUmask:");
    mode_t mode = request->values[0] & ACCESSPERMS;
    if (mask) {
        mode &= ~strtoul(mask + strlen("\nUmask:"), NULL, 8);
    }
    return mode;
}

static int create_file(PathProxy *proxy, int flags)
{
    const char *name = NULL;
    int parent = find_parent(proxy, proxy->request->paths[0], &name);
    if (parent < 0) {
        return -1;
    }
    return trusted_open(parent, name, flags | O_EXCL, mode_to_create(proxy->request));
}

static int open_file(PathProxy *proxy)
{
    const PathRequest *request = proxy->request;
    int flags = request->flags;
    /* A descriptor with O_PATH cannot be handed over. */
    if (flags & O_PATH) {
        flags &= O_DIRECTORY | O_NOFOLLOW;
    }
    if ((flags & O_CREAT) && (flags & O_EXCL)) {
        return create_file(proxy, flags);
    }
    PathRights rights = RIGHTS_NONE;
    int file = find(proxy, request->paths[0], flags & O_NOFOLLOW, &rights);
    if (file < 0 && errno == ENOENT && (flags & O_CREAT)) {
        return create_file(proxy, flags);
    }
    if (file < 0) {
        return -1;
    }
    PathRights needed = (flags & O_ACCMODE) == O_RDONLY ? RIGHTS_READ : RIGHTS_WRITE;
    if (rights < needed) {
        return refuse(EACCES);
    }
    /* A pipe may be opened only through the caller's own descriptor of it. */
    if (rights == RIGHTS_STREAM && !request->is_descriptor) {
        return refuse(EACCES);
    }
    /* Through the descriptor, it is sure to be the file that was checked. */
    return trusted_open(AT_FDCWD, process_own_fd(file).text, flags & ~(O_CREAT | O_NOFOLLOW), 0);
}

static long store_status(const PathRequest *request, int file)
{
    struct stat status;
    if (fstat(file, &status) < 0) {
        return -1;
    }
    return path_request_store(request, request->values[0], &status, sizeof status) ? 0 : -1;
}

static long store_extended_status(const PathRequest *request, int file)
{
    struct statx status;
    if (statx(file, "", AT_EMPTY_PATH, (unsigned)request->values[0], &status) < 0) {
        return -1;
    }
    return path_request_store(request, request->values[1], &status, sizeof status) ? 0 : -1;
}

static long store_target(const PathRequest *request, int file)
{
    char target[PATH_MAX];
    long room = MIN((int)request->values[1], PATH_MAX);
    long length = trusted_call(SYS_readlinkat, file, (long)"", (long)target, room);
    if (length < 0) {
        return refuse(EINVAL); /* not a link */
    }
    return path_request_store(request, request->values[0], target, length) ? length : -1;
}

/* One process cannot change another's working folder, so this succeeds only if it is there. */
static long enter_folder(const PathRequest *request, int folder)
{
    struct stat wanted;
    struct stat current;
    int own = process_open(request->task, "cwd", O_PATH);
    bool is_there = fstat(folder, &wanted) == 0 && fstat(own, &current) == 0 &&
                    wanted.st_dev == current.st_dev && wanted.st_ino == current.st_ino;
    close(own);
    return is_there ? 0 : refuse(EACCES);
}

static long query_file(PathProxy *proxy)
{
    const PathRequest *request = proxy->request;
    int file = find_at_least(proxy, request->paths[0], follow_flag(request), RIGHTS_READ);
    if (file < 0) {
        return -1;
    }
    switch (request->operation) {
    case OPERATION_STAT:
        return store_status(request, file);
    case OPERATION_STATX:
        return store_extended_status(request, file);
    case OPERATION_READLINK:
        return store_target(request, file);
    case OPERATION_CHDIR:
        return enter_folder(request, file);
    default: /* OPERATION_ACCESS */
        return trusted_call(SYS_faccessat, AT_FDCWD, (long)process_own_fd(file).text,
                            (long)request->values[0], 0);
    }
}

static long change_mode(const PathRequest *request, int file)
{
    struct stat status;
    mode_t mode = request->values[0] & ACCESSPERMS;
    /* A folder that cannot be listed cannot be measured. */
    if (fstat(file, &status) == 0 && S_ISDIR(status.st_mode)) {
        mode |= S_IRUSR | S_IXUSR;
    }
    return trusted_call(SYS_fchmodat, AT_FDCWD, (long)process_own_fd(file).text, mode, 0);
}

static long change_times(const PathRequest *request, int file)
{
    struct timespec times[] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
    if (request->values[0] != 0 &&
        !path_request_fetch(request, request->values[0], times, sizeof times)) {
        return -1;
    }
    return trusted_call(SYS_utimensat, AT_FDCWD, (long)process_own_fd(file).text, (long)times, 0);
}

static long change_file(PathProxy *proxy)
{
    const PathRequest *request = proxy->request;
    PathRights rights = RIGHTS_NONE;
    int file = find(proxy, request->paths[0], follow_flag(request), &rights);
    if (file < 0) {
        return -1;
    }
    /* The area's own mode and times are the box's: they tell whether it must be emptied. */
    if (rights == RIGHTS_WORK_AREA) {
        if (request->operation == OPERATION_TRUNCATE) {
            return refuse(EISDIR);
        }
        return 0; /* it seems to succeed */
    }
    if (rights != RIGHTS_WORK_FILE) {
        return refuse(EPERM);
    }
    if (request->operation == OPERATION_CHMOD) {
        return change_mode(request, file);
    }
    if (request->operation == OPERATION_UTIMES) {
        return change_times(request, file);
    }
    if (request->values[0] > proxy->box->setup.scratch_bytes) {
        return refuse(EFBIG);
    }
    return trusted_call(SYS_truncate, (long)process_own_fd(file).text, (long)request->values[0], 0,
                        0);
}

static long make_folder(PathProxy *proxy)
{
    const PathRequest *request = proxy->request;
    const char *name = NULL;
    /* `mkdir -p` begins with folders outside, and must hear that they exist. */
    if (find_at_least(proxy, request->paths[0], O_NOFOLLOW, RIGHTS_NONE) >= 0) {
        return refuse(EEXIST);
    }
    int parent = find_parent(proxy, request->paths[0], &name);
    if (parent < 0) {
        return -1;
    }
    mode_t mode = mode_to_create(request) | S_IRUSR | S_IXUSR;
    return trusted_call(SYS_mkdirat, parent, (long)name, mode, 0);
}

static long remove_name(PathProxy *proxy)
{
    const char *name = NULL;
    int parent = find_parent(proxy, proxy->request->paths[0], &name);
    if (parent < 0) {
        return -1;
    }
    return trusted_call(SYS_unlinkat, parent, (long)name, proxy->request->flags, 0);
}

/* For the three calls whose second path is the new name. */
static long add_name(PathProxy *proxy)
{
    const PathRequest *request = proxy->request;
    const char *name = NULL;
    int parent = find_parent(proxy, request->paths[1], &name);
    if (parent < 0) {
        return -1;
    }
    if (request->operation == OPERATION_SYMLINK) {
        return trusted_call(SYS_symlinkat, (long)request->paths[0], parent, (long)name, 0);
    }
    if (request->operation == OPERATION_LINK) {
        int flags = request->flags & AT_SYMLINK_FOLLOW ? 0 : O_NOFOLLOW;
        int file = find_at_least(proxy, request->paths[0], flags, RIGHTS_WORK_FILE);
        if (file < 0) {
            return -1;
        }
        return trusted_call5(SYS_linkat, AT_FDCWD, (long)process_own_fd(file).text, parent,
                             (long)name, AT_SYMLINK_FOLLOW);
    }
    const char *old_name = NULL;
    int old_parent = find_parent(proxy, request->paths[0], &old_name);
    if (old_parent < 0) {
        return -1;
    }
    return trusted_call5(SYS_renameat2, old_parent, (long)old_name, parent, (long)name,
                         request->flags);
}

static long perform(PathProxy *proxy)
{
    switch (proxy->request->operation) {
    case OPERATION_OPEN:
        return open_file(proxy);
    case OPERATION_MKDIR:
        return make_folder(proxy);
    case OPERATION_UNLINK:
        return remove_name(proxy);
    case OPERATION_RENAME:
    case OPERATION_LINK:
    case OPERATION_SYMLINK:
        return add_name(proxy);
    case OPERATION_CHMOD:
    case OPERATION_UTIMES:
    case OPERATION_TRUNCATE:
        return change_file(proxy);
    default:
        return query_file(proxy);
    }
}

long path_proxy_perform(const BoxState *box, pid_t group, const PathRequest *request)
{
    PathProxy proxy = {.box = box, .group = group, .request = request};
    mode_t own_mask = umask(0); /* mode_to_create applies the program's */
    long result = perform(&proxy);
    umask(own_mask);
    if (result < 0) {
        result = -errno;
    }
    while (proxy.held_count > 0) {
        close(proxy.held[--proxy.held_count]);
    }
    return result;
}
