#include "waiting.h"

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
    MAX_FORBIDDEN_LOOKS = 2000, /* a few may fail as a program starts or ends */
    ALLOWANCE_US = 1000,
};

typedef struct {
    struct stat input;
    bool saw_a_thread;
    bool was_forbidden;
    bool found_waiting;
} Look;

Waiting waiting_start(int socket, int input_fd)
{
    return (Waiting){socket, input_fd, .pause_us = socket < 0 ? 0 : LONGEST_PAUSE_US};
}

void waiting_resume(Waiting *waiting, uint64_t elapsed_us)
{
    char gave_input = 0;
    if (read(waiting->socket, &gave_input, 1) != 1) {
        waiting->socket = -1;
        waiting->pause_us = 0;
        return;
    }
    waiting->pause_us = FIRST_PAUSE_US;
    /* Never more than has passed, so that none can be saved up for a long silence. */
    if (gave_input) {
        waiting->allowance_us = MIN(waiting->allowance_us + ALLOWANCE_US, elapsed_us);
    }
}

/* The program may have opened its input again, as /dev/stdin. */
static bool is_input(pid_t task, unsigned long fd, const struct stat *input)
{
    char path[64];
    struct stat file;
    snprintf(path, sizeof path, "/proc/%d/fd/%lu", task, fd);
    return trusted_stat(AT_FDCWD, path, &file, 0) == 0 && file.st_dev == input->st_dev &&
           file.st_ino == input->st_ino;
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

/* Running a file that it may not read hides all of a process. A ban on ptrace hides only its calls.
 */
static bool hides_itself(pid_t task)
{
    struct stat folder;
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/cwd", task);
    return trusted_stat(AT_FDCWD, path, &folder, 0) < 0;
}

/* The file holds "running", or the number of the call that the thread sleeps in and its arguments.
 */
static void look_at_thread(pid_t task, void *context)
{
    Look *look = context;
    char text[64];
    char *arguments = NULL;
    process_read(task, "syscall", text, sizeof text);
    look->saw_a_thread |= text[0] != '\0';
    look->was_forbidden |= text[0] == '\0' && !hides_itself(task);
    long call = strtol(text, &arguments, 10);
    if (arguments == text) {
        return;
    }
    unsigned long fd = strtoul(arguments, NULL, 16);
    if (call == SYS_read || call == SYS_readv) {
        look->found_waiting |= is_input(task, fd, &look->input);
    } else if (is_epoll_wait(call)) {
        look->found_waiting |= watches_input(task, fd, &look->input);
    }
}

static void look_at_process(pid_t pid, void *context)
{
    process_each_task(pid, look_at_thread, context);
}

void waiting_look(Waiting *waiting, const Meter *meter)
{
    if (waiting->pause_us == 0) {
        return;
    }
    waiting->pause_us = MIN(2 * waiting->pause_us, LONGEST_PAUSE_US);
    /* In this order: a thread that has yet to take what was typed may still be asleep. */
    if (poll(&(struct pollfd){.fd = waiting->input_fd, .events = POLLIN}, 1, 0) != 0) {
        return;
    }
    Look look = {0};
    must(fstat(waiting->input_fd, &look.input), "examine the input");
    process_each(meter->group, meter->children, look_at_process, &look);
    waiting->has_seen |= look.saw_a_thread;
    if (!waiting->has_seen && look.was_forbidden &&
        ++waiting->forbidden_looks > MAX_FORBIDDEN_LOOKS) {
        errno = 0;
        fail("cannot see when the program waits for input, since this machine forbids ptrace");
    }
    if (look.found_waiting) {
        waiting->pause_us = 0;
        send(waiting->socket, "", 1, MSG_NOSIGNAL);
    }
}
