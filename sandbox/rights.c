#include "rights.h"

#include "fail.h"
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

void rights_prepare(const Cell *cell)
{
    static char program_area[PATH_MAX + sizeof WIRE_PROGRAM_FOLDER];
    snprintf(program_area, sizeof program_area, "%s/" WIRE_PROGRAM_FOLDER, cell->folder);
    snprintf(work_area, sizeof work_area, "%s/" WIRE_WORK_FOLDER, cell->folder);
    if (cell_is_private(cell)) {
        return; /* only locks are asked about */
    }
    add_readable(program_area);
    for (char **root = cell->roots; *root; root++) {
        add_readable(realpath(*root, NULL));
    }
    add_readable("/dev/zero");
    add_readable("/dev/random");
    add_readable("/dev/urandom");
}

const char *path_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] != '\0' && path[length] != '/')) {
        return NULL;
    }
    return path + length;
}

bool rights_leads_through(const char *folder, const char *rest)
{
    char entry[PATH_MAX];
    rest += strspn(rest, "/");
    snprintf(entry, sizeof entry, "%s/%.*s", folder, (int)strcspn(rest, "/"), rest);
    for (size_t index = 0; index < readable_count; index++) {
        if (path_within(readable[index], entry)) {
            return true;
        }
    }
    return false;
}

static bool is_loan(const Cell *cell, int fd)
{
    struct stat loan;
    struct stat file;
    return cell->loan_fd >= 0 && fstat(cell->loan_fd, &loan) == 0 && fstat(fd, &file) == 0 &&
           loan.st_dev == file.st_dev && loan.st_ino == file.st_ino;
}

static bool is_readable(const char *name, pid_t group)
{
    for (size_t index = 0; index < readable_count; index++) {
        if (path_within(name, readable[index])) {
            return true;
        }
    }
    pid_t process = 0;
    return sscanf(name, "/proc/%d", &process) == 1 && process > 0 && getpgid(process) == group;
}

Rights rights_of(const Cell *cell, pid_t group, int fd)
{
    char name[PATH_MAX];
    long length = trusted_call(SYS_readlinkat, AT_FDCWD, (long)process_own_fd(fd).text, (long)name,
                               sizeof name - 1);
    if (length < 0) {
        return RIGHTS_NONE;
    }
    name[length] = '\0';
    const char *rest = path_within(name, work_area);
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
    return is_readable(name, group) || is_loan(cell, fd) ? RIGHTS_READ : RIGHTS_NONE;
}
