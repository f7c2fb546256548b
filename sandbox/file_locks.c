#include "file_locks.h"

#include "folder.h"
#include "path_rights.h"
#include "process.h"
#include "trusted.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RANGES = 4096 };

bool file_locks_stay_inside(const BoxState *box, pid_t group, const struct seccomp_notif *call)
{
    char text[PROCESS_STATUS_BYTES];
    process_read((pid_t)call->pid, "status", text, sizeof text);
    if (process_field(text, "\nThreads:") != 1) {
        return false;
    }
    snprintf(text, sizeof text, "fd/%d", (int)call->data.args[0]);
    int file = process_open((pid_t)call->pid, text, O_PATH);
    if (file < 0) {
        return false;
    }
    PathRights rights = path_rights_of(box, group, file);
    close(file);
    return rights == RIGHTS_WORK_FILE;
}

/* A descriptor's fdinfo has a line for each range that its process has locked through it. */
static bool add_descriptor(int folder, const char *name, void *context)
{
    unsigned *ranges = context;
    int fd = trusted_open(folder, name, O_RDONLY, 0);
    if (fd < 0) {
        return true;
    }
    FILE *info = fdopen(fd, "r");
    if (!info) {
        return true;
    }
    char line[256];
    while (fgets(line, sizeof line, info)) {
        if (strstr(line, " POSIX ")) {
            (*ranges)++;
        }
    }
    fclose(info);
    return *ranges < MAX_RANGES;
}

static void add_process(pid_t pid, void *context)
{
    int folder = process_open(process_live_task(pid), "fdinfo", O_DIRECTORY);
    if (folder >= 0) {
        folder_each(folder, add_descriptor, context);
        close(folder);
    }
}

bool file_locks_have_room(FileLocks *locks, const BoxState *box, pid_t group,
                          const struct seccomp_data *call)
{
    if (call->nr == SYS_flock) {
        return true; /* an open file has at most one */
    }
    if (locks->ranges >= MAX_RANGES) {
        /* Count again. An F_OFD lock may be held by a mapping and not show, so all stay counted. */
        locks->ranges = locks->open_file_requests;
        process_each(group, box->setup.children, add_process, &locks->ranges);
    }
    if (locks->ranges >= MAX_RANGES) {
        return false;
    }
    int command = (int)call->args[1];
    if (command == F_OFD_SETLK || command == F_OFD_SETLKW) {
        locks->open_file_requests++;
    }
    locks->ranges++;
    return true;
}
