#include "input_wait.h"

#include "fail.h"
#include "process.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FIRST_PAUSE_US = 20,
    LONGEST_PAUSE_US = 1000,
    MAX_FORBIDDEN_CHECKS = 2000, /* a few may fail as a program starts or ends */
    ALLOWANCE_US = 1000,
};

typedef struct {
    struct stat input;
    bool saw_a_thread;
    bool was_forbidden;
    bool found_waiting;
} InputWaitCheck;

InputWait input_wait_start(int socket, int input_fd)
{
    InputWait input_wait = {.socket = socket, .input_fd = input_fd};
    if (socket >= 0) {
        input_wait.pause_us = LONGEST_PAUSE_US;
    }
    return input_wait;
}

void input_wait_resume(InputWait *input_wait, uint64_t elapsed_us)
{
    char gave_input = 0;
    if (read(input_wait->socket, &gave_input, 1) != 1) {
        input_wait->socket = -1;
        input_wait->pause_us = 0;
        return;
    }
    input_wait->pause_us = FIRST_PAUSE_US;
    /* Never more than has passed, so that none can be saved up for a long silence. */
    if (gave_input) {
        input_wait->allowance_us = MIN(input_wait->allowance_us + ALLOWANCE_US, elapsed_us);
    }
}

/* The program may have opened its input again, as /dev/stdin. */
static bool is_input(pid_t task, unsigned long fd, const struct stat *input)
{
    char path[64];
    struct stat file;
    snprintf(path, sizeof path, "/proc/%d/fd/%lu", task, fd);
    if (trusted_stat(AT_FDCWD, path, &file, 0) != 0) {
        return false;
    }
    return file.st_dev == input->st_dev && file.st_ino == input->st_ino;
}

/* An epoll descriptor's fdinfo has a line for each file that it watches. */
static bool watches_input(pid_t task, unsigned long fd, const struct stat *input)
{
    char name[32];
    char inode[32];
    char text[4096];
    snprintf(name, sizeof name, "fdinfo/%lu", fd);
    snprintf(inode, sizeof inode, " ino:%lx ", (unsigned long)input->st_ino);
    process_read(task, name, text, sizeof text);
    return strstr(text, inode) != NULL;
}

static bool is_epoll_wait(long call)
{
#ifdef SYS_epoll_wait
    if (call == SYS_epoll_wait) {
        return true;
    }
#endif
    return call == SYS_epoll_pwait;
}

/*
 * A process that runs a file which it may not read hides all its files in /proc. A host that
 * forbids ptrace hides only its calls.
 */
static bool hides_itself(pid_t task)
{
    struct stat folder;
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/cwd", task);
    return trusted_stat(AT_FDCWD, path, &folder, 0) < 0;
}

/* /proc/PID/syscall holds "running", or the number and arguments of the call it sleeps in. */
static void check_thread(pid_t task, void *context)
{
    InputWaitCheck *check = context;
    char text[64];
    char *arguments = NULL;
    process_read(task, "syscall", text, sizeof text);
    if (text[0] != '\0') {
        check->saw_a_thread = true;
    } else if (!hides_itself(task)) {
        check->was_forbidden = true;
    }
    long call = strtol(text, &arguments, 10);
    if (arguments == text) {
        return;
    }
    unsigned long fd = strtoul(arguments, NULL, 16);
    if (call == SYS_read || call == SYS_readv) {
        check->found_waiting |= is_input(task, fd, &check->input);
    } else if (is_epoll_wait(call)) {
        check->found_waiting |= watches_input(task, fd, &check->input);
    }
}

static void check_process(pid_t pid, void *context)
{
    process_each_task(pid, check_thread, context);
}

void input_wait_check(InputWait *input_wait, const Meter *meter)
{
    if (input_wait->pause_us == 0) {
        return;
    }
    input_wait->pause_us = MIN(2 * input_wait->pause_us, LONGEST_PAUSE_US);
    /* The input must be empty first: a thread that has yet to read what was typed looks asleep. */
    if (poll(&(struct pollfd){.fd = input_wait->input_fd, .events = POLLIN}, 1, 0) != 0) {
        return;
    }
    InputWaitCheck check = {0};
    must(fstat(input_wait->input_fd, &check.input), "examine the input");
    process_each(meter->group, meter->children, check_process, &check);
    input_wait->has_seen |= check.saw_a_thread;
    if (!input_wait->has_seen && check.was_forbidden) {
        input_wait->forbidden_checks++;
    }
    if (input_wait->forbidden_checks > MAX_FORBIDDEN_CHECKS) {
        errno = 0;
        fail("cannot see when the program waits for input, since this machine forbids ptrace");
    }
    if (check.found_waiting) {
        input_wait->pause_us = 0;
        send(input_wait->socket, "", 1, MSG_NOSIGNAL);
    }
}
