#include "path_request.h"

#include "fail.h"
#include "folder.h"
#include "path_rights.h"
#include "process.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/*
 * A letter for each argument: `d` the folder of the next path, `p` a path, `f` flags, `v` another
 * value, `t` a link's target, `o` an open file, and `n` a path that is NULL for the folder itself.
 */
static const struct {
    const char *name;
    const char *arguments;
    PathOperation operation;
    int flags;
} FORMS[] = {
    {"openat", "dpfv", OPERATION_OPEN, 0},
    {"open", "pfv", OPERATION_OPEN, 0},
    {"creat", "pv", OPERATION_OPEN, O_CREAT | O_WRONLY | O_TRUNC},
    {"newfstatat", "dpvf", OPERATION_STAT, 0},
    {"stat", "pv", OPERATION_STAT, 0},
    {"lstat", "pv", OPERATION_STAT, AT_SYMLINK_NOFOLLOW},
    {"statx", "dpfvv", OPERATION_STATX, 0},
    {"faccessat2", "dpvf", OPERATION_ACCESS, 0},
    {"faccessat", "dpv", OPERATION_ACCESS, 0},
    {"access", "pv", OPERATION_ACCESS, 0},
    {"readlinkat", "dpvv", OPERATION_READLINK, AT_SYMLINK_NOFOLLOW},
    {"readlink", "pvv", OPERATION_READLINK, AT_SYMLINK_NOFOLLOW},
    {"chdir", "p", OPERATION_CHDIR, 0},
    {"mkdirat", "dpv", OPERATION_MKDIR, 0},
    {"mkdir", "pv", OPERATION_MKDIR, 0},
    {"unlinkat", "dpf", OPERATION_UNLINK, 0},
    {"unlink", "p", OPERATION_UNLINK, 0},
    {"rmdir", "p", OPERATION_UNLINK, AT_REMOVEDIR},
    {"renameat2", "dpdpf", OPERATION_RENAME, 0},
    {"renameat", "dpdp", OPERATION_RENAME, 0},
    {"rename", "pp", OPERATION_RENAME, 0},
    {"linkat", "dpdpf", OPERATION_LINK, 0},
    {"link", "pp", OPERATION_LINK, 0},
    {"symlinkat", "tdp", OPERATION_SYMLINK, 0},
    {"symlink", "tp", OPERATION_SYMLINK, 0},
    {"fchmodat", "dpv", OPERATION_CHMOD, 0},
    {"chmod", "pv", OPERATION_CHMOD, 0},
    {"fchmod", "ov", OPERATION_CHMOD, 0},
    {"utimensat", "dnvf", OPERATION_UTIMES, 0},
    {"truncate", "pv", OPERATION_TRUNCATE, 0},
};

enum { FORM_COUNT = sizeof FORMS / sizeof *FORMS, SHORT_PATH_BYTES = 256, MAX_LINKS = 8 };

static int numbers[FORM_COUNT]; /* of each form's call */

static const char *const TEMPORARY_FOLDERS[] = {"/tmp", "/dev/shm"};

/* Names that depend on who uses them, and what each stands for under /proc/PID. */
static const char *const OWN_NAMES[][2] = {
    {"/proc/self", ""},      {"/proc/thread-self", ""}, {"/dev/fd", "/fd"},
    {"/dev/stdin", "/fd/0"}, {"/dev/stdout", "/fd/1"},  {"/dev/stderr", "/fd/2"},
};

void path_request_prepare(void)
{
    for (size_t index = 0; index < FORM_COUNT; index++) {
        numbers[index] = seccomp_syscall_resolve_name(FORMS[index].name);
    }
}

bool path_request_fetch(const PathRequest *request, uint64_t address, void *bytes, size_t size)
{
    ssize_t copied = pread(request->memory, bytes, size, (off_t)address);
    errno = EFAULT;
    return copied == (ssize_t)size;
}

bool path_request_store(const PathRequest *request, uint64_t address, const void *bytes,
                        size_t size)
{
    ssize_t copied = pwrite(request->memory, bytes, size, (off_t)address);
    errno = EFAULT;
    return copied == (ssize_t)size;
}

static int fetch_path(const PathRequest *request, uint64_t address, char path[PATH_MAX])
{
    ssize_t length = pread(request->memory, path, SHORT_PATH_BYTES, (off_t)address);
    if (length == SHORT_PATH_BYTES && !memchr(path, '\0', length)) {
        length = pread(request->memory, path, PATH_MAX, (off_t)address);
    }
    if (length <= 0) {
        return EFAULT;
    }
    if (!memchr(path, '\0', length)) {
        return ENAMETOOLONG;
    }
    return path[0] == '\0' ? ENOENT : 0;
}

/*
 * What follows /tmp or /dev/shm in `path`, or NULL. The box's own folder or a root may be in the
 * host's /tmp, and a path to those is not redirected.
 */
static const char *temporary_part(const char *path)
{
    for (size_t index = 0; index < sizeof TEMPORARY_FOLDERS / sizeof *TEMPORARY_FOLDERS; index++) {
        const char *rest = folder_path_within(path, TEMPORARY_FOLDERS[index]);
        if (rest && !path_rights_leads_through(TEMPORARY_FOLDERS[index], rest)) {
            return rest;
        }
    }
    return NULL;
}

/* Returns the length, as snprintf does. */
static int rewrite_absolute(PathRequest *request, const char *path, char *into)
{
    for (size_t index = 0; index < sizeof OWN_NAMES / sizeof *OWN_NAMES; index++) {
        const char *rest = folder_path_within(path, OWN_NAMES[index][0]);
        if (!rest) {
            continue;
        }
        char status[PROCESS_STATUS_BYTES];
        process_read(request->task, "status", status, sizeof status);
        int length = snprintf(into, PATH_MAX, "/proc/%d%s%s", (int)process_field(status, "\nTgid:"),
                              OWN_NAMES[index][1], rest);
        int matched = 0;
        sscanf(into, "/proc/%*[0-9]/fd/%*[0-9]%n", &matched);
        request->is_descriptor = matched == length;
        return length;
    }
    return snprintf(into, PATH_MAX, "%s", path);
}

/* `kind` is a letter of FORMS. Returns 0 or an errno. */
static int read_path(const BoxState *box, PathRequest *request, char kind, int folder,
                     uint64_t address, char *into)
{
    if (kind == 'o' || (kind == 'n' && address == 0)) {
        int fd = kind == 'o' ? (int)address : folder;
        snprintf(into, PATH_MAX, "/proc/%d/fd/%d", request->task, fd);
        return 0;
    }
    char path[PATH_MAX];
    int error = fetch_path(request, address, path);
    if (error != 0) {
        return error;
    }
    while (kind != 't' && path[0] == '/' && path[1] == '/') {
        memmove(path, path + 1, strlen(path));
    }
    const char *rest = temporary_part(path);
    int length = 0;
    if (rest) {
        request->is_temporary = true;
        length = snprintf(into, PATH_MAX, "%s/" WIRE_WORK_FOLDER "%s", box->folder, rest);
    } else if (kind == 't') {
        length = snprintf(into, PATH_MAX, "%s", path);
    } else if (path[0] == '/') {
        length = rewrite_absolute(request, path, into);
    } else if (folder == AT_FDCWD) {
        length = snprintf(into, PATH_MAX, "/proc/%d/cwd/%s", request->task, path);
    } else {
        length = snprintf(into, PATH_MAX, "/proc/%d/fd/%d/%s", request->task, folder, path);
    }
    return length < PATH_MAX ? 0 : ENAMETOOLONG;
}

int path_request_read(const BoxState *box, const struct seccomp_notif *call, PathRequest *request)
{
    size_t form = 0;
    while (form < FORM_COUNT && numbers[form] != call->data.nr) {
        form++;
    }
    if (form == FORM_COUNT) {
        errno = 0;
        fail("system call %d is held for its path, but has no form", call->data.nr);
    }
    *request = (PathRequest){
        .task = (pid_t)call->pid,
        .operation = FORMS[form].operation,
        .flags = FORMS[form].flags,
        .memory = process_open((pid_t)call->pid, "mem", O_RDWR),
    };
    int error = request->memory < 0 ? EACCES : 0;
    int folder = AT_FDCWD;
    size_t paths = 0;
    size_t values = 0;
    for (size_t index = 0; FORMS[form].arguments[index]; index++) {
        char kind = FORMS[form].arguments[index];
        uint64_t argument = call->data.args[index];
        if (kind == 'd') {
            folder = (int)argument;
        } else if (kind == 'f') {
            request->flags = (int)argument;
        } else if (kind == 'v') {
            request->values[values++] = argument;
        } else if (error == 0) {
            error = read_path(box, request, kind, folder, argument, request->paths[paths++]);
        }
    }
    return error;
}

static bool read_work_link(const BoxState *box, pid_t group, const char *path,
                           char target[PATH_MAX])
{
    long length = trusted_call(SYS_readlinkat, AT_FDCWD, (long)path, (long)target, PATH_MAX - 1);
    if (length <= 0) {
        return false;
    }
    target[length] = '\0';
    int link = trusted_open(AT_FDCWD, path, O_PATH | O_NOFOLLOW, 0);
    if (link < 0) {
        return false;
    }
    PathRights rights = path_rights_of(box, group, link);
    close(link);
    return rights == RIGHTS_WORK_FILE;
}

void path_request_follow_links(const BoxState *box, pid_t group, PathRequest *request)
{
    if (request->operation != OPERATION_OPEN || (request->flags & (O_NOFOLLOW | O_EXCL))) {
        return;
    }
    char *path = request->paths[0];
    char target[PATH_MAX];
    for (int links = 0; links < MAX_LINKS && read_work_link(box, group, path, target); links++) {
        char next[PATH_MAX];
        int length = 0;
        if (target[0] == '/') {
            length = rewrite_absolute(request, target, next);
        } else {
            int folder_length = (int)(strrchr(path, '/') - path);
            length = snprintf(next, sizeof next, "%.*s/%s", folder_length, path, target);
        }
        if (length >= PATH_MAX) {
            return;
        }
        memcpy(path, next, length + 1);
    }
}

void path_request_close(PathRequest *request)
{
    if (request->memory >= 0) {
        close(request->memory);
    }
}
