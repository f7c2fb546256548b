#include "referee.h"

#include "filter.h"
#include "folder.h"
#include "paths.h"
#include "process.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Above PID_MAX_LIMIT, so that waiting for it or signalling it finds no process. */
enum { ABSENT_PID = 1 << 23 };

enum { FREE_PIPES_AND_POLLS = 24 };

static int admit_thread(const Referee *referee)
{
    if (meter_count_threads(referee->meter) < referee->limits->threads) {
        return 0;
    }
    referee->report->thread_refused = true;
    return EAGAIN;
}

/*
 * Shared anonymous pages outlive their mapping, so they count by its length. While the kernel
 * fills a MAP_POPULATE mapping it holds a lock that a sample may need, so one that cannot fit is
 * not begun. Either way the program has then passed its limit, and the next sample ends it.
 */
static int admit_mapping(const Referee *referee, const struct seccomp_data *call)
{
    Meter *meter = referee->meter;
    uint64_t limit_kib = referee->limits->memory_kib;
    uint64_t kib = MIN(call->args[1] / 1024, limit_kib) + 1;
    bool anonymous = call->args[3] & MAP_ANONYMOUS;
    if (anonymous && (call->args[3] & MAP_SHARED)) {
        meter->shared_kib += kib;
    } else if (kib > limit_kib && (anonymous || (call->args[2] & PROT_WRITE))) {
        meter->peak_memory_kib = kib;
    }
    return MAX(meter->shared_kib, meter->peak_memory_kib) > limit_kib ? ENOMEM : 0;
}

static bool is_low_descriptor(int folder, const char *name, void *context)
{
    (void)folder;
    const struct rlimit *limit = context;
    return strtoul(name, NULL, 10) < limit->rlim_max;
}

/*
 * The kernel's memory for pipes, sockets and epoll is not measured, and only the limit on open
 * files bounds it. So a program may have many files or many of those, but not both.
 */
static int admit_pipe_or_poll(const Referee *referee, pid_t task)
{
    if (referee->meter->pipes_and_polls < FREE_PIPES_AND_POLLS) {
        referee->meter->pipes_and_polls++;
        return 0;
    }
    struct rlimit few = {referee->limits->open_files, referee->limits->open_files};
    /* EPERM: the program has set a lower limit itself. */
    if (trusted_call(SYS_prlimit64, task, RLIMIT_NOFILE, (long)&few, 0) < 0 && errno != EPERM) {
        return EMFILE;
    }
    int descriptors = process_open(task, "fd", O_DIRECTORY);
    bool are_few = folder_each(descriptors, is_low_descriptor, &few);
    close(descriptors);
    return are_few ? 0 : EMFILE;
}

/* The target is a plain number in a register, so it cannot change after this look at it. */
static int admit_signal(const Referee *referee, const struct seccomp_data *call)
{
    pid_t target = (pid_t)call->args[0];
    pid_t group = referee->meter->group;
    if (target <= 0) {
        return call->nr == SYS_kill && (target == 0 || target == -group) ? 0 : EPERM;
    }
    return getpgid(target) == group ? 0 : ESRCH;
}

/* A lock that cannot be given seems to succeed, unless another process might rely on it. */
static void answer_lock(Referee *referee, const struct seccomp_notif *call)
{
    const Cell *cell = referee->cell;
    pid_t group = referee->meter->group;
    /* The leak check's helper shares descriptors as a thread does. */
    if (referee->limits->leak_check || !locks_stay_inside(cell, group, call)) {
        bool must_fail = cell->setup.children && !referee->limits->fakes_locks;
        filter_refuse(referee->listener, call, must_fail ? ENOLCK : 0);
    } else if (locks_have_room(&referee->locks, cell, group, &call->data)) {
        filter_allow(referee->listener, call);
    } else {
        filter_refuse(referee->listener, call, ENOLCK);
    }
}

static bool is_reading_request(uint64_t request)
{
#ifdef __x86_64__
    if (request == PTRACE_GETREGS) {
        return true;
    }
#endif
    return request == PTRACE_ATTACH || request == PTRACE_GETREGSET || request == PTRACE_CONT ||
           request == PTRACE_DETACH;
}

/*
 * To find leaks, a program starts a helper that shares its memory, names it as its tracer for Yama,
 * and is stopped by it. That gives the helper nothing which the program did not have: it reaches
 * only the program's own processes, and can change none of their registers or calls.
 */
static bool is_leak_check(const Referee *referee, const struct seccomp_data *call)
{
    pid_t target = (pid_t)call->args[1];
    if (call->nr == SYS_clone) {
        return call->args[0] == (CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_UNTRACED);
    }
    bool aims_at_target = (call->nr == SYS_ptrace && is_reading_request(call->args[0])) ||
                          (call->nr == SYS_prctl && call->args[0] == PR_SET_PTRACER);
    return aims_at_target && target > 0 && getpgid(target) == referee->meter->group;
}

static bool is_harmless(const Referee *referee, const char *name)
{
    for (char **harmless = referee->harmless; *harmless; harmless++) {
        if (strcmp(*harmless, name) == 0) {
            return true;
        }
    }
    return false;
}

static void record_refusal(const Referee *referee, const struct seccomp_data *call)
{
    char name[WIRE_CALL_NAME_BYTES] = "";
    filter_name(call, name, sizeof name);
    if (referee->report->refused_call[0] == '\0' && !is_harmless(referee, name)) {
        memcpy(referee->report->refused_call, name, sizeof name);
    }
}

/* A fatal call gets no answer: its thread waits, with the call unmade, until it is killed. */
static bool answer_fatal(const Referee *referee, const struct seccomp_notif *call)
{
    char name[WIRE_CALL_NAME_BYTES] = "";
    filter_name(&call->data, name, sizeof name);
    if (is_harmless(referee, name)) {
        filter_refuse(referee->listener, call, EACCES);
        return true;
    }
    memcpy(referee->report->syscall, name, sizeof name);
    return false;
}

bool referee_answer(Referee *referee)
{
    struct seccomp_notif call;
    if (!filter_receive(referee->listener, &call)) {
        return true;
    }
    if (referee->limits->leak_check && filter_is_native(&call.data) &&
        is_leak_check(referee, &call.data)) {
        filter_allow(referee->listener, &call);
        return true;
    }
    const Rule *rule = filter_rule(&call.data);
    int error = rule->error;
    switch (rule->action) {
    case ACTION_THREAD:
        error = admit_thread(referee);
        break;
    case ACTION_MAP:
        error = admit_mapping(referee, &call.data);
        break;
    case ACTION_SIGNAL:
        error = admit_signal(referee, &call.data);
        break;
    case ACTION_PIPE_OR_POLL:
        error = admit_pipe_or_poll(referee, (pid_t)call.pid);
        break;
    case ACTION_LOCK:
        answer_lock(referee, &call);
        return true;
    case ACTION_PATH:
        if (!paths_answer(referee->cell, referee->meter->group, &call)) {
            referee->report->needs_redirection = true;
            return false;
        }
        return true;
    case ACTION_SPAWN:
        /* A missing command does not keep its shell from starting, so few callers expect that. */
        record_refusal(referee, &call.data);
        filter_return(referee->listener, &call, ABSENT_PID);
        return true;
    case ACTION_FORBID:
        record_refusal(referee, &call.data);
        break;
    case ACTION_ERRNO:
        break;
    default:
        return answer_fatal(referee, &call);
    }
    if (error == 0 && rule->action != ACTION_ERRNO) {
        filter_allow(referee->listener, &call);
    } else {
        filter_refuse(referee->listener, &call, error);
    }
    return true;
}
