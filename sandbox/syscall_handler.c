#include "syscall_handler.h"

#include "filter.h"
#include "folder.h"
#include "fork_server.h"
#include "path_calls.h"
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

/* Each admit_ function returns 0 to allow the call, or the errno with which it fails. */

static int admit_thread(const SyscallHandler *handler)
{
    if (meter_count_threads(handler->meter) < handler->limits->threads) {
        return 0;
    }
    handler->report->thread_refused = true;
    return EAGAIN;
}

/*
 * Shared anonymous pages outlive their mapping, so they count by its length. While the kernel
 * fills a MAP_POPULATE mapping it holds a lock that a sample may need, so one that cannot fit is
 * not begun. Either way the program has then passed its limit, and the next sample ends it.
 */
static int admit_mapping(const SyscallHandler *handler, const struct seccomp_data *call)
{
    Meter *meter = handler->meter;
    uint64_t limit_kib = handler->limits->memory_kib;
    uint64_t kib = MIN(call->args[1] / 1024, limit_kib) + 1;
    bool anonymous = call->args[3] & MAP_ANONYMOUS;
    if (anonymous && (call->args[3] & MAP_SHARED)) {
        meter->shared_kib += kib;
    } else if (kib > limit_kib && (anonymous || (call->args[2] & PROT_WRITE))) {
        meter->peak_memory_kib = kib;
    }
    if (meter->shared_kib > limit_kib || meter->peak_memory_kib > limit_kib) {
        return ENOMEM;
    }
    return 0;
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
static int admit_pipe_or_poll(const SyscallHandler *handler, pid_t task)
{
    if (handler->meter->pipes_and_polls < FREE_PIPES_AND_POLLS) {
        handler->meter->pipes_and_polls++;
        return 0;
    }
    struct rlimit few = {handler->limits->open_files, handler->limits->open_files};
    /* EPERM: the program has set a lower limit itself. */
    if (trusted_call(SYS_prlimit64, task, RLIMIT_NOFILE, (long)&few, 0) < 0 && errno != EPERM) {
        return EMFILE;
    }
    int descriptors = process_open(task, "fd", O_DIRECTORY);
    bool are_few = folder_each(descriptors, is_low_descriptor, &few);
    close(descriptors);
    return are_few ? 0 : EMFILE;
}

/* The target is a plain number in a register, so it cannot change after this check. */
static int admit_signal(const SyscallHandler *handler, const struct seccomp_data *call)
{
    pid_t target = (pid_t)call->args[0];
    pid_t group = handler->meter->group;
    if (target > 0) {
        return getpgid(target) == group ? 0 : ESRCH;
    }
    /* To kill, 0 is the caller's process group, and a negative number names a group. */
    bool is_own_group = target == 0 || target == -group;
    if (call->nr == SYS_kill && is_own_group) {
        return 0;
    }
    return EPERM;
}

/* A lock that cannot be given seems to succeed, unless another process might rely on it. */
static void answer_lock(SyscallHandler *handler, const struct seccomp_notif *call)
{
    const BoxState *box = handler->box;
    pid_t group = handler->meter->group;
    /* The leak check's helper shares descriptors as a thread does. */
    if (handler->limits->leak_check || !file_locks_stay_inside(box, group, call)) {
        bool must_fail = box->setup.children && !handler->limits->fakes_locks;
        filter_refuse(handler->listener, call, must_fail ? ENOLCK : 0);
    } else if (file_locks_have_room(&handler->locks, box, group, &call->data)) {
        filter_allow(handler->listener, call);
    } else {
        filter_refuse(handler->listener, call, ENOLCK);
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
static bool is_leak_check(const SyscallHandler *handler, const struct seccomp_data *call)
{
    if (!handler->limits->leak_check || !filter_is_native(call)) {
        return false;
    }
    pid_t target = (pid_t)call->args[1];
    if (call->nr == SYS_clone) {
        return call->args[0] == (CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_UNTRACED);
    }
    bool is_reading = call->nr == SYS_ptrace && is_reading_request(call->args[0]);
    bool names_tracer = call->nr == SYS_prctl && call->args[0] == PR_SET_PTRACER;
    if (!is_reading && !names_tracer) {
        return false;
    }
    return target > 0 && getpgid(target) == handler->meter->group;
}

static bool is_harmless(const SyscallHandler *handler, const char *name)
{
    for (char **harmless = handler->harmless; *harmless; harmless++) {
        if (strcmp(*harmless, name) == 0) {
            return true;
        }
    }
    return false;
}

static void record_refusal(const SyscallHandler *handler, const struct seccomp_data *call)
{
    char name[WIRE_CALL_NAME_BYTES] = "";
    filter_name(call, name, sizeof name);
    if (handler->report->refused_call[0] == '\0' && !is_harmless(handler, name)) {
        memcpy(handler->report->refused_call, name, sizeof name);
    }
}

/* A fatal call gets no answer: its thread waits, with the call unmade, until it is killed. */
static bool answer_fatal(const SyscallHandler *handler, const struct seccomp_notif *call)
{
    char name[WIRE_CALL_NAME_BYTES] = "";
    filter_name(&call->data, name, sizeof name);
    if (is_harmless(handler, name)) {
        filter_refuse(handler->listener, call, EACCES);
        return true;
    }
    memcpy(handler->report->syscall, name, sizeof name);
    return false;
}

static void allow_or_refuse(const SyscallHandler *handler, const struct seccomp_notif *call,
                            int error)
{
    if (error == 0) {
        filter_allow(handler->listener, call);
    } else {
        filter_refuse(handler->listener, call, error);
    }
}

/* Answers a call that the policy would refuse, but that this run may make. */
static bool answer_exception(SyscallHandler *handler, const struct seccomp_notif *call)
{
    if (is_leak_check(handler, &call->data)) {
        filter_allow(handler->listener, call);
        return true;
    }
    if (!handler->is_setting_up) {
        return false;
    }
    SetupCall kind = fork_server_answer_setup(handler->box, call, handler->meter->group);
    handler->is_setting_up = kind != SETUP_CALL_LAST;
    if (kind == SETUP_CALL_LAST) {
        meter_sample(handler->meter);
        handler->report->ready_memory_kib = handler->meter->peak_memory_kib;
    }
    return kind != SETUP_CALL_ORDINARY;
}

bool syscall_handler_answer(SyscallHandler *handler)
{
    struct seccomp_notif call;
    if (!filter_receive(handler->listener, &call) || answer_exception(handler, &call)) {
        return true;
    }
    const PolicyRule *rule = filter_rule(&call.data);
    switch (rule->action) {
    case ACTION_THREAD:
        allow_or_refuse(handler, &call, admit_thread(handler));
        return true;
    case ACTION_MAP:
        allow_or_refuse(handler, &call, admit_mapping(handler, &call.data));
        return true;
    case ACTION_SIGNAL:
        allow_or_refuse(handler, &call, admit_signal(handler, &call.data));
        return true;
    case ACTION_PIPE_OR_POLL:
        allow_or_refuse(handler, &call, admit_pipe_or_poll(handler, (pid_t)call.pid));
        return true;
    case ACTION_LOCK:
        answer_lock(handler, &call);
        return true;
    case ACTION_PATH:
        if (!path_calls_answer(handler->box, handler->meter->group, &call)) {
            handler->report->needs_redirection = true;
            return false;
        }
        return true;
    case ACTION_SPAWN:
        /* Few callers expect a failure here: elsewhere, even a missing command gets a shell. */
        record_refusal(handler, &call.data);
        filter_return(handler->listener, &call, ABSENT_PID);
        return true;
    case ACTION_FORBID:
        record_refusal(handler, &call.data);
        filter_refuse(handler->listener, &call, rule->error);
        return true;
    case ACTION_ERRNO:
        filter_refuse(handler->listener, &call, rule->error);
        return true;
    default:
        return answer_fatal(handler, &call);
    }
}
