#include "watch.h"

#include "area.h"
#include "fail.h"
#include "paths.h"
#include "process.h"
#include "referee.h"
#include "removed.h"
#include "trusted.h"
#include "waiting.h"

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
} OwnTime;

typedef struct {
    const Cell *cell;
    const Limits *limits;
    Referee referee;
    Report *report;
    Log *log;
    pid_t pid;
    int output_fd; /* -1 if standard output goes to the log */
    int proc_fd;
    int log_write_fd;
    struct pollfd events[EVENT_COUNT];
    uint64_t start_us;
    uint64_t reaped_us;
    Meter meter;
    bool has_answered; /* a call, since the last sample */
    OwnTime own;       /* at the last sample */
    OwnTime answering; /* summed over the samples that followed a call */
    Waiting waiting;
} Watch;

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
    *value = candidate > *value ? candidate : *value;
}

static bool may_have_children(const Watch *watch)
{
    return watch->cell->setup.children || watch->limits->leak_check;
}

static uint64_t output_bytes(const Watch *watch)
{
    if (watch->output_fd < 0) {
        return watch->log->total_bytes;
    }
    struct stat status;
    must(fstat(watch->output_fd, &status), "measure the output");
    return status.st_size;
}

static Stop check_usage(const Watch *watch)
{
    Report *report = watch->report;
    raise_to(&report->cpu_us, watch->meter.cpu_us);
    raise_to(&report->memory_kib, watch->meter.peak_memory_kib);
    raise_to(&report->memory_kib, watch->meter.shared_kib);
    if (report->memory_kib > watch->limits->memory_kib) {
        return STOP_MEMORY;
    }
    if (output_bytes(watch) > watch->limits->output_bytes) {
        return STOP_OUTPUT;
    }
    if (area_is_overfull(watch->cell, watch->pid)) {
        return STOP_SCRATCH;
    }
    return report->cpu_us > watch->limits->cpu_us ? STOP_CPU : STOP_NONE;
}

/* The time before the first sample is left out, which spares short runs the look. */
static void count_answering(Watch *watch)
{
    OwnTime own = {clock_us(CLOCK_THREAD_CPUTIME_ID), meter_task_delay_us(getpid())};
    if (watch->has_answered && watch->own.cpu_us > 0) {
        watch->answering.cpu_us += own.cpu_us - watch->own.cpu_us;
        watch->answering.delay_us += own.delay_us - MIN(watch->own.delay_us, own.delay_us);
    }
    watch->own = own;
    watch->has_answered = false;
}

/*
 * Queueing for a core is the machine's doing, and answering calls is the box's, so neither counts.
 * At the longest stretch, only queueing makes it the machine's fault: the program chose its calls.
 */
static Stop check_wall(const Watch *watch)
{
    uint64_t elapsed_us = now_us() - watch->start_us - watch->waiting.allowance_us;
    uint64_t limit_us = watch->limits->wall_us;
    if (elapsed_us <= limit_us) {
        return STOP_NONE;
    }
    uint64_t with_queueing_us =
        limit_us + meter_delay_us(&watch->meter) + watch->answering.delay_us;
    if (elapsed_us > limit_us * WIRE_MAX_WALL_STRETCH) {
        return elapsed_us > with_queueing_us ? STOP_WALL : STOP_STARVED;
    }
    return elapsed_us > with_queueing_us + watch->answering.cpu_us ? STOP_WALL : STOP_NONE;
}

/* Reaps one process and adds what it and its own reaped children used. */
static bool reap(Watch *watch, pid_t which)
{
    int status = 0;
    struct rusage usage;
    pid_t pid = wait4(which, &status, __WALL, &usage);
    if (pid < 0) {
        return false;
    }
    watch->reaped_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                        usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    raise_to(&watch->report->memory_kib, usage.ru_maxrss);
    if (pid == watch->pid) {
        watch->report->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        watch->report->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    return true;
}

/* The first process is reaped last of all, so that its group's number stays taken. */
static void reap_orphans(Watch *watch)
{
    siginfo_t ended = {0};
    while (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0 &&
           ended.si_pid != 0 && ended.si_pid != watch->pid) {
        reap(watch, ended.si_pid);
        ended.si_pid = 0;
    }
}

static Stop sample(Watch *watch)
{
    /* Landlock's rule is for this very inode, which the kernel keeps only while it is in use. */
    if (watch->proc_fd < 0) {
        watch->proc_fd = process_open(watch->pid, "", O_PATH);
    }
    meter_sample(&watch->meter);
    count_answering(watch);
    if (may_have_children(watch)) {
        reap_orphans(watch);
    }
    if (watch->meter.processes > watch->limits->processes + watch->limits->leak_check) {
        return STOP_PROCESSES;
    }
    Stop stop = check_usage(watch);
    return stop != STOP_NONE ? stop : check_wall(watch);
}

static Stop handle_events(Watch *watch)
{
    struct pollfd *events = watch->events;
    if (events[EVENT_LOG].revents) {
        log_read(watch->log, events[EVENT_LOG].fd);
    }
    if (events[EVENT_CALL].revents & POLLIN) {
        watch->has_answered = true;
        if (!referee_answer(&watch->referee)) {
            return STOP_SYSCALL;
        }
    }
    if (events[EVENT_TYPED].revents) {
        waiting_resume(&watch->waiting, now_us() - watch->start_us);
        events[EVENT_TYPED].fd = watch->waiting.socket;
    }
    return events[EVENT_JUDGE].revents ? STOP_CANCELLED : STOP_NONE;
}

/* Returns when the first process has exited, or with the reason to stop it. */
static Stop follow(Watch *watch)
{
    uint64_t next_sample_us = watch->start_us + SAMPLE_US;
    Stop stop = STOP_NONE;
    while (stop == STOP_NONE && !watch->events[EVENT_EXIT].revents) {
        uint64_t time_us = now_us();
        if (time_us >= next_sample_us) {
            stop = sample(watch);
            /* However long a sample takes, the program's calls get their turn. */
            next_sample_us = now_us() + SAMPLE_US;
            continue;
        }
        uint64_t pause_us = MIN(next_sample_us - time_us, watch->waiting.pause_us ?: SAMPLE_US);
        struct timespec timeout = {.tv_nsec = pause_us * 1000};
        if (ppoll(watch->events, EVENT_COUNT, &timeout, NULL) > 0) {
            stop = handle_events(watch);
        } else {
            waiting_look(&watch->waiting, &watch->meter);
        }
    }
    return stop;
}

static void finish(Watch *watch, Stop stop)
{
    Report *report = watch->report;
    report->wall_us = now_us() - watch->start_us;
    if (stop != STOP_NONE || may_have_children(watch)) {
        trusted_call(SYS_kill, -watch->pid, SIGKILL, 0, 0);
    }
    while (reap(watch, -1)) {
    }
    close(watch->log_write_fd);
    while (log_read(watch->log, watch->events[EVENT_LOG].fd)) {
    }
    raise_to(&report->cpu_us, watch->reaped_us);
    report->stack_kib = watch->meter.stack_kib;
    /* A limit passed since the last sample counts the same as one caught by it. */
    report->stop = stop != STOP_NONE ? stop : check_usage(watch);
    if (report->start_errno != 0) {
        report->stop = STOP_NOT_STARTED;
    }
}

static void close_all(const Watch *watch)
{
    close(watch->events[EVENT_EXIT].fd);
    close(watch->events[EVENT_LOG].fd);
    if (watch->proc_fd >= 0) {
        close(watch->proc_fd);
    }
    paths_forget();
    removed_forget();
}

/* Whoever reads a pipe must see its end when the program closes it, so the box lets go of it. */
static void release_output_pipe(const Watch *watch)
{
    struct stat status;
    if (watch->output_fd >= 0 && fstat(watch->output_fd, &status) == 0 &&
        S_ISFIFO(status.st_mode)) {
        must(dup3(watch->cell->null_fd, watch->output_fd, O_CLOEXEC), "let go of a pipe");
    }
}

static void start(Watch *watch, Launch *launch)
{
    int log_pipe[2];
    must(trusted_call(SYS_pipe2, (long)log_pipe, O_CLOEXEC, 0, 0), "make a pipe");
    /* Through /proc the program can open the read end too, and empty it after poll. */
    must(fcntl(log_pipe[0], F_SETFL, O_NONBLOCK), "set up a pipe");
    watch->output_fd = launch->streams[STDOUT_FILENO];
    for (int stream = 0; stream < 3; stream++) {
        if (launch->streams[stream] < 0) {
            launch->streams[stream] = stream == STDIN_FILENO ? watch->cell->null_fd : log_pipe[1];
        }
    }
    int pidfd = -1;
    watch->start_us = now_us();
    watch->pid = launch_program(watch->cell, launch, &pidfd, &watch->report->start_errno);
    release_output_pipe(watch);
    /* The log's write end stays open until the end, so that an exit wakes the box only once. */
    watch->events[EVENT_EXIT] = (struct pollfd){.fd = pidfd, .events = POLLIN};
    watch->events[EVENT_CALL] = (struct pollfd){.fd = watch->cell->listener, .events = POLLIN};
    watch->events[EVENT_LOG] = (struct pollfd){.fd = log_pipe[0], .events = POLLIN};
    watch->events[EVENT_JUDGE] = (struct pollfd){.fd = WIRE_SOCKET, .events = POLLIN};
    watch->events[EVENT_TYPED] = (struct pollfd){.fd = launch->waiting_fd, .events = POLLIN};
    watch->waiting = waiting_start(launch->waiting_fd, launch->streams[STDIN_FILENO]);
    watch->log_write_fd = log_pipe[1];
    meter_start(&watch->meter, watch->pid, may_have_children(watch), watch->limits->memory_kib);
}

void watch_run(const Cell *cell, Launch *launch, char **harmless, Report *report, Log *log)
{
    static Watch watch;
    watch.cell = cell;
    watch.limits = launch->limits;
    watch.referee = (Referee){
        .cell = cell,
        .listener = cell->listener,
        .limits = launch->limits,
        .harmless = harmless,
        .meter = &watch.meter,
        .report = report,
    };
    watch.report = report;
    watch.log = log;
    watch.proc_fd = -1;
    watch.reaped_us = 0;
    watch.own = watch.answering = (OwnTime){0};
    log->length = 0;
    log->total_bytes = 0;

    start(&watch, launch);
    Stop stop = follow(&watch);
    finish(&watch, stop);
    close_all(&watch);
    log_finish(log);
}
