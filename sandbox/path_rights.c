#include "path_rights.h"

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

enum { MAX_READABLE = 520 };

static const char *readable[MAX_READABLE];
static size_t readable_count;
static char work_area[PATH_MAX + sizeof WIRE_WORK_FOLDER];

static void add_readable(const char *path)
{
    must_succeed(path != NULL, "find a root");
    errno = E2BIG;
    must_succeed(readable_count < MAX_READABLE, "allow so many roots");
    readable[readable_count++] = path;
}

void path_rights_prepare(const BoxState *box)
{
    static char program_area[PATH_MAX + sizeof WIRE_PROGRAM_FOLDER];
    snprintf(program_area, sizeof program_area, "%s/" WIRE_PROGRAM_FOLDER, box->folder);
    snprintf(work_area, sizeof work_area, "%s/" WIRE_WORK_FOLDER, box->folder);
    if (box_state_has_namespaces(box)) {
        return; /* only locks are asked about */
    }
    add_readable(program_area);
    for (char **root = box->roots; *root; root++) {
        add_readable(realpath(*root, NULL));
    }
    add_readable("/dev/zero");
    add_readable("/dev/random");
    add_readable("/dev/urandom");
}

bool path_rights_leads_through(const char *folder, const char *rest)
{
    char entry[PATH_MAX];
    rest += strspn(rest, "/");
    snprintf(entry, sizeof entry, "%s/%.*s", folder, (int)strcspn(rest, "/"), rest);
    for (size_t index = 0; index < readable_count; index++) {
        if (folder_path_within(readable[index], entry)) {
            return true;
        }
    }
    return false;
}

static bool is_host_file(const BoxState *box, int fd)
{
    struct stat host_file;
    struct stat file;
    if (box->host_file_fd < 0 || fstat(box->host_file_fd, &host_file) != 0 ||
        fstat(fd, &file) != 0) {
        return false;
    }
    return host_file.st_dev == file.st_dev && host_file.st_ino == file.st_ino;
}

static bool is_readable(const char *name, pid_t group)
{
    for (size_t index = 0; index < readable_count; index++) {
        if (folder_path_within(name, readable[index])) {
            return true;
        }
    }
    /* Of /proc, only the folders of the program's own processes. */
    pid_t process = 0;
    if (sscanf(name, "/proc/%d", &process) != 1 || process <= 0) {
        return false;
    }
    return getpgid(process) == group;
}

PathRights path_rights_of(const BoxState *box, pid_t group, int fd)
{
    char name[PATH_MAX];
    long length = trusted_call(SYS_readlinkat, AT_FDCWD, (long)process_own_fd(fd).text, (long)name,
                               sizeof name - 1);
    if (length < 0) {
        return RIGHTS_NONE;
    }
    name[length] = '\0';
    const char *rest = folder_path_within(name, work_area);
    if (rest) {
        return *rest ? RIGHTS_WORK_FILE : RIGHTS_WORK_AREA;
    }
    if (strcmp(name, "/dev/null") == 0) {
        return RIGHTS_WRITE;
    }
    if (strncmp(name, "pipe:", strlen("pipe:")) == 0 ||
        strncmp(name, "/memfd:", strlen("/memfd:")) == 0) {
        return RIGHTS_STREAM;
    }
    if (is_readable(name, group) || is_host_file(box, fd)) {
        return RIGHTS_READ;
    }
    return RIGHTS_NONE;
}
