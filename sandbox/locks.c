#include "locks.h"

#include "folder.h"
#include "process.h"
#include "rights.h"
#include "trusted.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RANGES = 4096 };

bool locks_stay_inside(const Cell *cell, pid_t group, const struct seccomp_notif *call)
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
    Rights rights = rights_of(cell, group, file);
    close(file);
    return rights == RIGHTS_WORK_FILE;
}

/* A descriptor's fdinfo has a line for each range that its process has locked through it. */
static bool add_descriptor(int folder, const char *name, void *context)
{
    unsigned *ranges = context;
    int fd = trusted_open(folder, name, O_RDONLY, 0);
    FILE *info = fd < 0 ? NULL : fdopen(fd, "r");
    if (!info) {
        return true;
    }
    char line[256];
    while (fgets(line, sizeof line, info)) {
        *ranges += strstr(line, " POSIX ") != NULL;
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

bool locks_have_room(Locks *locks, const Cell *cell, pid_t group, const struct seccomp_data *call)
{
    if (call->nr == SYS_flock) {
        return true; /* an open file has at most one */
    }
    if (locks->ranges >= MAX_RANGES) {
        /* A mapping can keep an open file's locks out of sight, so those count for good. */
        locks->ranges = locks->open_file_requests;
        process_each(group, cell->setup.children, add_process, &locks->ranges);
    }
    if (locks->ranges >= MAX_RANGES) {
        return false;
    }
    int command = (int)call->args[1];
    locks->open_file_requests += command == F_OFD_SETLK || command == F_OFD_SETLKW;
    locks->ranges++;
    return true;
}
