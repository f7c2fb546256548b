#include "launch.h"

#include "fail.h"
#include "fork_call.h"
#include "host_file.h"
#include "landlock.h"
#include "trusted.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum {
    PENDING_SIGNALS = 1024,
    CPU_BACKSTOP_SECONDS = 3,
    HOST_TASK_MARGIN = 256,
    STACK_TIMES_MEMORY = 4,
    LONE_OPEN_FILES = 1024,
};

static struct rlimit inherited[RLIM_NLIMITS];
static uint64_t machine_bytes;

/* The child shares this with the supervisor, which sleeps until the child's execve. */
typedef struct {
    const BoxState *box;
    const Launch *launch;
    const char *failed_action; /* NULL if it was the execve that failed */
    int error;
} LaunchChild;

static bool set_limit(int resource, uint64_t value)
{
    value = MIN(value, inherited[resource].rlim_max);
    return setrlimit(resource, &(struct rlimit){value, value}) == 0;
}

void launch_prepare(void)
{
    for (int resource = 0; resource < RLIM_NLIMITS; resource++) {
        must(getrlimit(resource, &inherited[resource]), "read a resource limit");
        inherited[resource].rlim_cur = inherited[resource].rlim_max;
        setrlimit(resource, &inherited[resource]);
    }
    /* A limit of 1, unlike 0, also keeps a core dump from being piped to the host's handler. */
    must_succeed(set_limit(RLIMIT_CORE, 1) && set_limit(RLIMIT_SIGPENDING, PENDING_SIGNALS),
                 "set resource limits");
    machine_bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    /* A faulty program then fails the same way each time. Some containers refuse this. */
    personality(ADDR_NO_RANDOMIZE);
}

/*
 * The stack may outgrow the memory limit, so that a huge local array is MLE and not a crash. Each
 * thread reserves as much, which the kernel refuses if it is more than the machine has.
 */
static bool set_stack_limit(const Limits *limits)
{
    uint64_t kib = limits->stack_kib;
    if (kib == 0) {
        kib = limits->memory_kib * STACK_TIMES_MEMORY;
    }
    uint64_t bytes = MIN(kib * 1024, machine_bytes / 2);
    struct rlimit stack = inherited[RLIMIT_STACK];
    stack.rlim_cur = MIN(bytes, stack.rlim_max);
    return setrlimit(RLIMIT_STACK, &stack) == 0;
}

/* RLIMIT_NPROC counts all of a user's tasks: outside a user namespace, those on the host too. */
static uint64_t task_backstop(const BoxState *box, const Limits *limits)
{
    uint64_t tasks = 1 + (uint64_t)limits->threads + limits->processes + limits->leak_check;
    struct sysinfo machine;
    if (!box_state_has_namespaces(box) && sysinfo(&machine) == 0) {
        tasks += machine.procs + HOST_TASK_MARGIN;
    }
    if (box->setup.forks) {
        tasks += FORK_MAX_THREADS;
    }
    return tasks;
}

bool launch_limit_cpu(pid_t pid, const Limits *limits)
{
    rlim_t seconds = limits->cpu_us / 1000000 + CPU_BACKSTOP_SECONDS;
    seconds = MIN(seconds, inherited[RLIMIT_CPU].rlim_max);
    struct rlimit limit = {seconds, seconds};
    return trusted_call(SYS_prlimit64, pid, RLIMIT_CPU, (long)&limit, 0) == 0;
}

/*
 * Only the stack and the open files get their real limits here. The monitor enforces the others,
 * and these looser ones hold if it fails to.
 */
static bool set_limits(const BoxState *box, const Limits *limits)
{
    if (!set_stack_limit(limits)) {
        return false;
    }
    /* A fork server's copies could never be given more than it has. */
    if (!box->setup.forks && !launch_limit_cpu(0, limits)) {
        return false;
    }
    if (!set_limit(RLIMIT_FSIZE, MAX(limits->output_bytes, box->setup.scratch_bytes) + 1)) {
        return false;
    }
    if (!set_limit(RLIMIT_NPROC, task_backstop(box, limits))) {
        return false;
    }
    return set_limit(RLIMIT_NOFILE, box->setup.children ? limits->open_files : LONE_OPEN_FILES);
}

/* Returns NULL, or what could not be done. */
static const char *confine(const BoxState *box, const Launch *launch)
{
    if (trusted_call(SYS_setpgid, 0, 0, 0, 0) < 0) {
        return "start a process group";
    }
    for (int stream = 0; stream < 3; stream++) {
        if (dup2(launch->streams[stream], stream) < 0) {
            return "connect the standard streams";
        }
    }
    if (launch->reads_host_file && !host_file_inherit(box)) {
        return "pass on the host file";
    }
    /* In namespaces the box is PID 1, whose death kills all the others anyway. */
    if (!box_state_has_namespaces(box) &&
        trusted_call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0) < 0) {
        return "tie the program to the box";
    }
    if (box->setup.isolation == ISOLATION_LANDLOCK && !landlock_restrict(box->setup.forks)) {
        return "apply the Landlock rules";
    }
    if (!set_limits(box, launch->limits)) {
        return "set the resource limits";
    }
    return NULL;
}

static int become_program(void *context)
{
    LaunchChild *child = context;
    const Launch *launch = child->launch;
    child->failed_action = confine(child->box, launch);
    if (!child->failed_action) {
        trusted_call(SYS_execve, (long)launch->arguments[0], (long)launch->arguments,
                     (long)launch->environment, 0);
    }
    child->error = errno;
    return 127;
}

pid_t launch_program(const BoxState *box, const Launch *launch, int *pidfd, int *start_errno)
{
    static _Alignas(16) char stack[32 * 1024];
    LaunchChild child = {.box = box, .launch = launch};
    /* The key must be the fifth argument. The architecture decides which unused pointer that is. */
    pid_t pid = must(clone(become_program, stack + sizeof stack,
                           CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, &child, pidfd,
                           trusted_key, trusted_key),
                     "start a process");
    errno = child.error;
    if (child.failed_action) {
        fail("cannot %s", child.failed_action);
    }
    /* These say nothing about the executable, only that the machine is short of something. */
    if (errno == EAGAIN || errno == ENFILE || errno == EIO) {
        fail("cannot start the program");
    }
    *start_errno = child.error;
    return pid;
}
