#include "monitor.h"

#include "area.h"
#include "fail.h"
#include "fork_server.h"
#include "input_wait.h"
#include "path_calls.h"
#include "process.h"
#include "removed_files.h"
#include "syscall_handler.h"
#include "trusted.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SAMPLE_US = 5000 };

enum { EVENT_EXIT, EVENT_CALL, EVENT_LOG, EVENT_JUDGE, EVENT_TYPED, EVENT_COUNT };

/* The supervisor's time on a core, and queueing for one. */
typedef struct {
    uint64_t cpu_us;
    uint64_t delay_us;
} SupervisorTime;

typedef struct {
    const BoxState *box;
    const Limits *limits;
    SyscallHandler handler;
    RunReport *report;
    Log *log;
    pid_t pid;
    bool starts_fork_server;
    int output_fd; /* -1 if standard output goes to the log */
    int proc_fd;   /* /proc/PID, from the first sample on */
    int log_write_fd;
    struct pollfd events[EVENT_COUNT];
    uint64_t start_us;
    uint64_t reaped_us; /* CPU time of the processes that have been reaped */
    Meter meter;
    bool has_answered;        /* a call, since the last sample */
    SupervisorTime own;       /* at the last sample */
    SupervisorTime answering; /* summed over the samples that followed a call */
    InputWait input_wait;
} Monitor;

static uint64_t clock_us(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static uint64_t now_us(void)
{
    return clock_us(CLOCK_MONOTONIC);
}

static void raise_to(uint64_t *value, uint64_t candidate)
{
    if (candidate > *value) {
        *value = candidate;
    }
}

static bool may_have_children(const Monitor *monitor)
{
    return monitor->box->setup.children || monitor->limits->leak_check;
}

static uint64_t output_bytes(const Monitor *monitor)
{
    if (monitor->output_fd < 0) {
        return monitor->log->total_bytes;
    }
    struct stat status;
    must(fstat(monitor->output_fd, &status), "measure the output");
    return status.st_size;
}

static StopReason check_usage(const Monitor *monitor)
{
    RunReport *report = monitor->report;
    raise_to(&report->cpu_us, monitor->meter.cpu_us);
    raise_to(&report->memory_kib, monitor->meter.peak_memory_kib);
    raise_to(&report->memory_kib, monitor->meter.shared_kib);
    if (report->memory_kib > monitor->limits->memory_kib) {
        return STOP_MEMORY;
    }
    if (output_bytes(monitor) > monitor->limits->output_bytes) {
        return STOP_OUTPUT;
    }
    if (area_is_overfull(monitor->box, monitor->pid)) {
        return STOP_SCRATCH;
    }
    if (report->cpu_us > monitor->limits->cpu_us) {
        return STOP_CPU;
    }
    return STOP_NONE;
}

/* The time before the first sample is left out, so that a short run does not pay for this. */
static void count_answering(Monitor *monitor)
{
    SupervisorTime own = {clock_us(CLOCK_THREAD_CPUTIME_ID), meter_task_delay_us(getpid())};
    if (monitor->has_answered && monitor->own.cpu_us > 0) {
        monitor->answering.cpu_us += own.cpu_us - monitor->own.cpu_us;
        monitor->answering.delay_us += own.delay_us - MIN(monitor->own.delay_us, own.delay_us);
    }
    monitor->own = own;
    monitor->has_answered = false;
}

/*
 * Time spent queueing for a core, or waiting for the box to answer a call, does not count against
 * the wall limit. A run still ends at WIRE_MAX_WALL_STRETCH times that limit. The machine is then
 * at fault only if queueing alone explains it, since the program chose how many calls to make.
 */
static StopReason check_wall(const Monitor *monitor)
{
    uint64_t elapsed_us = now_us() - monitor->start_us - monitor->input_wait.allowance_us;
    uint64_t limit_us = monitor->limits->wall_us;
    if (elapsed_us <= limit_us) {
        return STOP_NONE;
    }
    uint64_t with_queueing_us =
        limit_us + meter_delay_us(&monitor->meter) + monitor->answering.delay_us;
    if (elapsed_us > limit_us * WIRE_MAX_WALL_STRETCH) {
        return elapsed_us > with_queueing_us ? STOP_WALL : STOP_STARVED;
    }
    if (elapsed_us > with_queueing_us + monitor->answering.cpu_us) {
        return STOP_WALL;
    }
    return STOP_NONE;
}

/* Reaps one process and adds what it and its own reaped children used. */
static bool reap(Monitor *monitor, pid_t which)
{
    int status = 0;
    struct rusage usage;
    pid_t pid = wait4(which, &status, __WALL, &usage);
    if (pid < 0) {
        return false;
    }
    monitor->reaped_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                          usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    raise_to(&monitor->report->memory_kib, usage.ru_maxrss);
    if (pid == monitor->pid) {
        monitor->report->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        monitor->report->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    return true;
}

/* The first process is reaped last of all, so that its group's number stays taken. */
static void reap_orphans(Monitor *monitor)
{
    while (true) {
        siginfo_t ended = {0};
        if (waitid(P_PGID, monitor->pid, &ended, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0) {
            return;
        }
        if (ended.si_pid == 0 || ended.si_pid == monitor->pid) {
            return;
        }
        reap(monitor, ended.si_pid);
    }
}

static StopReason sample(Monitor *monitor)
{
    /* Landlock's rule for /proc/self is for one inode, which the kernel keeps only while in use. */
    if (monitor->proc_fd < 0) {
        monitor->proc_fd = process_open(monitor->pid, "", O_PATH);
    }
    meter_sample(&monitor->meter);
    count_answering(monitor);
    if (may_have_children(monitor)) {
        reap_orphans(monitor);
    }
    if (monitor->meter.processes > monitor->limits->processes + monitor->limits->leak_check) {
        return STOP_PROCESSES;
    }
    StopReason stop = check_usage(monitor);
    if (stop != STOP_NONE) {
        return stop;
    }
    return check_wall(monitor);
}

static StopReason handle_events(Monitor *monitor)
{
    struct pollfd *events = monitor->events;
    if (events[EVENT_LOG].revents) {
        log_read(monitor->log, events[EVENT_LOG].fd);
    }
    if (events[EVENT_CALL].revents & POLLIN) {
        monitor->has_answered = true;
        if (!syscall_handler_answer(&monitor->handler)) {
            return STOP_SYSCALL;
        }
    }
    if (events[EVENT_TYPED].revents) {
        input_wait_resume(&monitor->input_wait, now_us() - monitor->start_us);
        events[EVENT_TYPED].fd = monitor->input_wait.socket;
    }
    return events[EVENT_JUDGE].revents ? STOP_CANCELLED : STOP_NONE;
}

static bool has_started_fork_server(const Monitor *monitor)
{
    return monitor->starts_fork_server && fork_server_is_waiting();
}

static bool is_over(const Monitor *monitor)
{
    return monitor->events[EVENT_EXIT].revents || has_started_fork_server(monitor);
}

/* Returns when the run is over, or with the reason to stop it. */
static StopReason follow(Monitor *monitor)
{
    uint64_t next_sample_us = monitor->start_us + SAMPLE_US;
    StopReason stop = STOP_NONE;
    while (stop == STOP_NONE && !is_over(monitor)) {
        uint64_t time_us = now_us();
        if (time_us >= next_sample_us) {
            stop = sample(monitor);
            /* However long a sample takes, the program's calls get their turn. */
            next_sample_us = now_us() + SAMPLE_US;
            continue;
        }
        uint64_t pause_us = next_sample_us - time_us;
        if (monitor->input_wait.pause_us > 0) {
            pause_us = MIN(pause_us, monitor->input_wait.pause_us);
        }
        struct timespec timeout = {.tv_nsec = pause_us * 1000};
        if (ppoll(monitor->events, EVENT_COUNT, &timeout, NULL) > 0) {
            stop = handle_events(monitor);
        } else {
            input_wait_check(&monitor->input_wait, &monitor->meter);
        }
    }
    return stop;
}

static void end_processes(Monitor *monitor, StopReason stop)
{
    if (stop != STOP_NONE || may_have_children(monitor)) {
        trusted_call(SYS_kill, -monitor->pid, SIGKILL, 0, 0);
    }
    while (reap(monitor, -monitor->pid)) {
    }
}

static void finish(Monitor *monitor, StopReason stop)
{
    RunReport *report = monitor->report;
    report->wall_us = now_us() - monitor->start_us;
    report->is_fork_server = stop == STOP_NONE && has_started_fork_server(monitor);
    if (report->is_fork_server) {
        meter_sample(&monitor->meter);
    } else {
        end_processes(monitor, stop);
    }
    close(monitor->log_write_fd);
    while (log_read(monitor->log, monitor->events[EVENT_LOG].fd)) {
    }
    raise_to(&report->cpu_us, monitor->reaped_us);
    report->stack_kib = monitor->meter.stack_kib;
    /* A limit passed since the last sample counts the same as one caught by it. */
    if (stop == STOP_NONE) {
        stop = check_usage(monitor);
    }
    report->stop = stop;
    bool gave_up = monitor->handler.is_setting_up && stop == STOP_NONE;
    if (report->start_errno != 0 || gave_up) {
        report->stop = STOP_NOT_STARTED;
    }
}

static void close_all(const Monitor *monitor)
{
    close(monitor->events[EVENT_EXIT].fd);
    close(monitor->events[EVENT_LOG].fd);
    if (monitor->proc_fd >= 0) {
        close(monitor->proc_fd);
    }
    path_calls_forget();
    removed_files_forget();
}

/* Whoever reads a pipe must see its end when the program closes it, so the box lets go of it. */
static void release_output_pipe(const Monitor *monitor)
{
    struct stat status;
    if (monitor->output_fd < 0 || fstat(monitor->output_fd, &status) != 0) {
        return;
    }
    if (S_ISFIFO(status.st_mode)) {
        must(dup3(monitor->box->null_fd, monitor->output_fd, O_CLOEXEC), "let go of a pipe");
    }
}

static void start(Monitor *monitor, Launch *launch)
{
    int log_pipe[2];
    must(trusted_call(SYS_pipe2, (long)log_pipe, O_CLOEXEC, 0, 0), "make a pipe");
    /* Through /proc the program can open the read end too, and empty it after poll. */
    must(fcntl(log_pipe[0], F_SETFL, O_NONBLOCK), "set up a pipe");
    monitor->output_fd = launch->streams[STDOUT_FILENO];
    for (int stream = 0; stream < 3; stream++) {
        if (launch->streams[stream] < 0) {
            launch->streams[stream] = stream == STDIN_FILENO ? monitor->box->null_fd : log_pipe[1];
        }
    }
    int pidfd = -1;
    monitor->start_us = now_us();
    if (fork_server_is_waiting()) {
        monitor->pid = fork_server_copy(monitor->box, launch, &pidfd);
    } else {
        monitor->pid = launch_program(monitor->box, launch, &pidfd, &monitor->report->start_errno);
    }
    release_output_pipe(monitor);
    /* The log's write end stays open until the end, so that an exit wakes the box only once. */
    monitor->events[EVENT_EXIT] = (struct pollfd){.fd = pidfd, .events = POLLIN};
    monitor->events[EVENT_CALL] = (struct pollfd){.fd = monitor->box->listener, .events = POLLIN};
    monitor->events[EVENT_LOG] = (struct pollfd){.fd = log_pipe[0], .events = POLLIN};
    monitor->events[EVENT_JUDGE] = (struct pollfd){.fd = WIRE_SOCKET, .events = POLLIN};
    monitor->events[EVENT_TYPED] = (struct pollfd){.fd = launch->input_wait_fd, .events = POLLIN};
    monitor->input_wait = input_wait_start(launch->input_wait_fd, launch->streams[STDIN_FILENO]);
    monitor->log_write_fd = log_pipe[1];
    meter_start(&monitor->meter, monitor->pid, may_have_children(monitor),
                monitor->limits->memory_kib);
}

void monitor_run(const BoxState *box, Launch *launch, char **harmless, RunReport *report, Log *log)
{
    static Monitor monitor;
    monitor.box = box;
    monitor.limits = launch->limits;
    monitor.handler = (SyscallHandler){
        .box = box,
        .listener = box->listener,
        .limits = launch->limits,
        .harmless = harmless,
        .meter = &monitor.meter,
        .report = report,
        .is_setting_up = box->setup.forks,
    };
    monitor.starts_fork_server = box->setup.forks && !fork_server_is_waiting();
    monitor.report = report;
    monitor.log = log;
    monitor.proc_fd = -1;
    monitor.reaped_us = 0;
    monitor.own = monitor.answering = (SupervisorTime){0};
    log->length = 0;
    log->total_bytes = 0;

    start(&monitor, launch);
    StopReason stop = follow(&monitor);
    finish(&monitor, stop);
    close_all(&monitor);
    log_finish(log);
}
