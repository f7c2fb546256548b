#include "namespaces.h"

#include "fail.h"
#include "rootfs.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_proc_file(pid_t pid, const char *name, const char *text)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0 || write(fd, text, strlen(text)) < 0) {
        fail("cannot write the user namespace's %s", name);
    }
    close(fd);
}

/* Root maps itself as well: it builds the root folder before it becomes nobody. */
static void write_map(pid_t pid, const char *name, unsigned own_id, unsigned box_id)
{
    char map[64];
    int length = snprintf(map, sizeof map, "%u %u 1\n", own_id, own_id);
    if (box_id != own_id) {
        snprintf(map + length, sizeof map - length, "%u %u 1\n", box_id, box_id);
    }
    write_proc_file(pid, name, map);
}

/* Only a process outside may map more than one id into the namespace. */
static _Noreturn void stay_outside(pid_t inside, Identity identity, int ready_fd)
{
    if (!identity.leaves_root) {
        write_proc_file(inside, "setgroups", "deny");
    }
    write_map(inside, "uid_map", geteuid(), identity.uid);
    write_map(inside, "gid_map", getegid(), identity.gid);
    must(write(ready_fd, "", 1), "start the box");
    close(WIRE_SOCKET);
    waitpid(inside, NULL, 0);
    exit(EXIT_SUCCESS);
}

void namespaces_enter(BoxState *box, Identity identity)
{
    int ready[2];
    must(pipe2(ready, O_CLOEXEC), "make a pipe");
    long flags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC |
                 CLONE_NEWUTS | SIGCHLD;
    pid_t inside = must(syscall(SYS_clone, flags, 0, 0, 0, 0), "create a user namespace");
    if (inside > 0) {
        stay_outside(inside, identity, ready[1]);
    }
    close(ready[1]);
    char byte = 0;
    if (read(ready[0], &byte, 1) != 1) {
        exit(EXIT_FAILURE); /* the process outside has told the judge why */
    }
    close(ready[0]);
    rootfs_build(box, identity);
    must(sethostname("box", strlen("box")), "set the host name");
}
