#include "box/describe_end.h"

#include <signal.h>
#include <string.h>

enum { MIB = 1024 * 1024 };

char *describe_end_signal(int signal)
{
    const char *name = sigabbrev_np(signal);
    return name ? g_strconcat("SIG", name, NULL) : g_strdup_printf("signal %d", signal);
}

static const char *signal_meaning(int signal)
{
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return "invalid memory access";
    case SIGFPE:
        return "arithmetic error, such as a division by zero";
    case SIGABRT:
        return "aborted, as by a failed assertion or an uncaught exception";
    case SIGILL:
    case SIGTRAP:
        return "illegal instruction, as from a missing return or other undefined behaviour";
    default:
        return g_strsignal(signal);
    }
}

static const char *syscall_meaning(const char *name)
{
    static const char *const PROCESSES[] = {"clone", "fork", "vfork", "execve", "execveat", NULL};
    static const char *const NETWORK[] = {"socket", "connect", "bind", "listen", NULL};
    if (g_strv_contains(PROCESSES, name)) {
        return " (starting another program, as fork and system do)";
    }
    return g_strv_contains(NETWORK, name) ? " (using the network)" : "";
}

char *describe_end_call(const char *name)
{
    return g_strdup_printf("made the forbidden system call %s%s", name, syscall_meaning(name));
}

static char *describe_own_end(const RunReport *report)
{
    const char *threads = report->thread_refused ? ", after being refused one thread too many" : "";
    if (report->signal == 0) {
        return g_strdup_printf("exited with status %d%s", report->exit_code, threads);
    }
    g_autofree char *name = describe_end_signal(report->signal);
    return g_strdup_printf("was killed by %s (%s)%s", name, signal_meaning(report->signal),
                           threads);
}

static char *describe_memory(const RunReport *report, const Limits *limits)
{
    bool on_stack = report->stack_kib > limits->memory_kib / 2;
    return g_strdup_printf("used more than the memory limit of %.10g MiB%s",
                           limits->memory_kib / 1024.0,
                           on_stack ? ", mostly stack: deep recursion or a huge local array" : "");
}

char *describe_end(const RunReport *report, const Limits *limits)
{
    switch ((StopReason)report->stop) {
    case STOP_NONE:
        return describe_own_end(report);
    case STOP_CPU:
        return g_strdup_printf("used more than the time limit of %.10g s", limits->cpu_us / 1e6);
    case STOP_WALL:
        return g_strdup_printf(
            "was idle, sleeping or waiting, until the wall-clock limit of %.10g s",
            limits->wall_us / 1e6);
    case STOP_MEMORY:
        return describe_memory(report, limits);
    case STOP_OUTPUT:
        return g_strdup_printf("wrote more than the output limit of %.10g MiB",
                               (double)limits->output_bytes / MIB);
    case STOP_SCRATCH:
        return g_strdup("stored more in files than the scratch space holds");
    case STOP_PROCESSES:
        return g_strdup_printf("ran more than the limit of %u processes", limits->processes);
    case STOP_SYSCALL:
        return describe_end_call(report->syscall);
    case STOP_STARVED:
        return g_strdup("could not get its time, because the machine is overloaded");
    case STOP_CANCELLED:
        return g_strdup("was stopped");
    case STOP_NOT_STARTED:
        break;
    }
    return g_strdup_printf("could not be started: %s", g_strerror(report->start_errno));
}
