#include "fork_server.h"

#include "fail.h"
#include "filter.h"
#include "fork_call.h"
#include "landlock.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COPY_TIMEOUT_MS = 5000 };

static struct {
    pid_t pid; /* 0 until it waits for the first time */
    int pidfd;
    struct seccomp_notif wait_call; /* which the box leaves unanswered until it wants a copy */
} server;

static bool is_step(const struct seccomp_data *call, ForkStep step)
{
    return call->nr == SYS_prctl && call->args[0] == FORK_CALL && call->args[1] == step;
}

/* Each of these affects only the caller, which has not yet read any code of a submission's. */
static bool is_setup_call(const struct seccomp_data *call)
{
    if (call->nr == SYS_prctl) {
        uint64_t option = call->args[0];
        return option == PR_GET_TID_ADDRESS || option == PR_SET_DUMPABLE ||
               option == PR_SET_PDEATHSIG;
    }
    return call->nr == SYS_landlock_restrict_self;
}

static int open_pidfd(pid_t pid)
{
    return must(trusted_call(SYS_pidfd_open, pid, 0, 0, 0), "watch a process");
}

SetupCall fork_server_answer_setup(const BoxState *box, const struct seccomp_notif *call,
                                   pid_t group)
{
    if (!filter_is_native(&call->data)) {
        return SETUP_CALL_ORDINARY;
    }
    if (server.pid == 0 && is_step(&call->data, FORK_STEP_WAIT)) {
        server.pid = group;
        server.pidfd = open_pidfd(group);
        server.wait_call = *call;
        return SETUP_CALL_LAST;
    }
    if (server.pid != 0 && is_step(&call->data, FORK_STEP_READY)) {
        filter_return(box->listener, call, 0);
        return SETUP_CALL_LAST;
    }
    if (is_setup_call(&call->data)) {
        filter_allow(box->listener, call);
        return SETUP_CALL_ALLOWED;
    }
    return SETUP_CALL_ORDINARY;
}

bool fork_server_is_waiting(void)
{
    return server.pid != 0;
}

static _Noreturn void lose_server(void)
{
    errno = 0;
    fail("the fork server made no copy");
}

static void receive(const BoxState *box, struct seccomp_notif *call)
{
    struct pollfd events[] = {{box->listener, POLLIN, 0}, {server.pidfd, POLLIN, 0}};
    if (poll(events, 2, COPY_TIMEOUT_MS) <= 0 || events[1].revents) {
        lose_server();
    }
    if (!filter_receive(box->listener, call) || !filter_is_native(&call->data)) {
        lose_server();
    }
}

/* Returns when the copy has made its first call, and the server waits again. */
static void await_copy(const BoxState *box, struct seccomp_notif *begin_call)
{
    filter_return(box->listener, &server.wait_call, 0);
    bool has_begun = false;
    bool waits_again = false;
    while (!has_begun || !waits_again) {
        struct seccomp_notif call;
        receive(box, &call);
        if (call.data.nr == SYS_clone && call.data.args[0] == FORK_CLONE_FLAGS) {
            filter_allow(box->listener, &call);
        } else if (is_step(&call.data, FORK_STEP_BEGIN)) {
            *begin_call = call;
            has_begun = true;
        } else if (is_step(&call.data, FORK_STEP_WAIT)) {
            server.wait_call = call;
            waits_again = true;
        } else {
            lose_server();
        }
    }
}

static long give_file(const BoxState *box, const struct seccomp_notif *call, int fd)
{
    long given = filter_add_file(box->listener, call, fd, 0, false);
    errno = (int)-given;
    return must(given, "give the copy a file");
}

pid_t fork_server_copy(const BoxState *box, const Launch *launch, int *pidfd)
{
    struct seccomp_notif call;
    await_copy(box, &call);
    pid_t pid = (pid_t)call.pid;
    *pidfd = open_pidfd(pid);
    must(trusted_call(SYS_setpgid, pid, pid, 0, 0), "start a process group");
    must_succeed(launch_limit_cpu(pid, launch->limits), "set the resource limits");
    /* The server has closed its own streams, so these get the lowest numbers. */
    for (int stream = 0; stream < 3; stream++) {
        if (give_file(box, &call, launch->streams[stream]) != stream) {
            lose_server();
        }
    }
    long given_ruleset = 0;
    if (box->setup.isolation == ISOLATION_LANDLOCK) {
        int ruleset = must(landlock_make_ruleset(pid), "make the Landlock rules");
        given_ruleset = give_file(box, &call, ruleset);
        close(ruleset);
    }
    filter_return(box->listener, &call, given_ruleset);
    return pid;
}

void fork_server_stop(void)
{
    if (server.pid != 0) {
        trusted_call(SYS_kill, server.pid, SIGKILL, 0, 0);
        waitpid(server.pid, NULL, __WALL);
    }
}
