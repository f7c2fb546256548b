#include "process.h"

#include "folder.h"
#include "trusted.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    pid_t (*family_of)(pid_t); /* getpgid or getsid; NULL to visit every process */
    pid_t family;
    ProcessVisit *visit;
    void *context;
} ProcessSearch;

static bool visit_number(int folder, const char *name, void *context)
{
    (void)folder;
    const ProcessSearch *search = context;
    pid_t pid = strtol(name, NULL, 10);
    if (pid <= 0) {
        return true;
    }
    if (!search->family_of || search->family_of(pid) == search->family) {
        search->visit(pid, search->context);
    }
    return true;
}

static void search_folder(int folder, ProcessSearch search)
{
    if (folder >= 0) {
        folder_each(folder, visit_number, &search);
        close(folder);
    }
}

static int open_proc(void)
{
    return trusted_open(AT_FDCWD, "/proc", O_RDONLY | O_DIRECTORY, 0);
}

void process_each(pid_t group, bool children, ProcessVisit *visit, void *context)
{
    if (children) {
        search_folder(open_proc(), (ProcessSearch){getpgid, group, visit, context});
    } else {
        visit(group, context);
    }
}

void process_each_task(pid_t pid, ProcessVisit *visit, void *context)
{
    search_folder(process_open(pid, "task", O_DIRECTORY), (ProcessSearch){NULL, 0, visit, context});
}

static bool has_memory(pid_t task)
{
    char pages[4];
    process_read(task, "statm", pages, sizeof pages);
    return pages[0] != '\0' && pages[0] != '0';
}

static void keep_if_live(pid_t task, void *context)
{
    pid_t *found = context;
    if (*found == 0 && has_memory(task)) {
        *found = task;
    }
}

pid_t process_live_task(pid_t pid)
{
    if (has_memory(pid)) {
        return pid;
    }
    pid_t found = 0;
    process_each_task(pid, keep_if_live, &found);
    return found ? found : pid;
}

int process_open(pid_t pid, const char *name, int flags)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return trusted_open(AT_FDCWD, path, flags, 0);
}

DescriptorPath process_own_fd(int fd)
{
    DescriptorPath path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", fd);
    return path;
}

void process_read(pid_t pid, const char *name, char *text, size_t size)
{
    int fd = process_open(pid, name, 0);
    ssize_t length = 0;
    if (fd >= 0) {
        length = read(fd, text, size - 1);
        close(fd);
    }
    text[length > 0 ? length : 0] = '\0';
}

uint64_t process_field(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found ? strtoull(found + strlen(label), NULL, 10) : 0;
}

/* A whole group at once, so that no member can fork its way out. */
static void kill_group_of(pid_t pid, void *context)
{
    (void)context;
    pid_t group = getpgid(pid);
    if (group > 1) {
        killpg(group, SIGKILL);
    }
}

void process_kill_session(pid_t session)
{
    search_folder(open_proc(), (ProcessSearch){getsid, session, kill_group_of, NULL});
}

/* A container may map a single id. Root cannot become another user there. */
static bool maps_id(const char *path, unsigned id)
{
    FILE *map = fopen(path, "re");
    if (!map) {
        return true; /* a kernel without user namespaces has every id */
    }
    bool found = false;
    unsigned long first = 0;
    unsigned long count = 0;
    while (!found && fscanf(map, "%lu %*u %lu", &first, &count) == 2) {
        found = first <= id && id - first < count;
    }
    fclose(map);
    return found;
}

bool process_can_become(unsigned id)
{
    if (geteuid() != 0) {
        return false;
    }
    return maps_id("/proc/self/uid_map", id) && maps_id("/proc/self/gid_map", id);
}
