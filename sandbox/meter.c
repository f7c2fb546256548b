#include "meter.h"

#include "process.h"
#include "trusted.h"

#include <linux/kcmp.h>
#include <stddef.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

typedef struct {
    Meter *meter;
    bool proportional; /* a page that several processes share is divided among them */
    uint64_t memory_kib;
    uint64_t shmem_kib;
} MeterSample;

void meter_start(Meter *meter, pid_t group, bool children, uint64_t memory_limit_kib)
{
    memset(meter, 0, offsetof(Meter, tracked));
    meter->group = group;
    meter->children = children;
    meter->memory_limit_kib = memory_limit_kib;
}

/* schedstat is nanoseconds run, nanoseconds waited and a count. */
uint64_t meter_task_delay_us(pid_t task)
{
    char text[96];
    process_read(task, "schedstat", text, sizeof text);
    return process_field(text, " ") / 1000;
}

/* NULL if the process is new and there is no room for it. */
static MeterProcess *track(Meter *meter, pid_t pid)
{
    for (unsigned index = 0; index < meter->tracked_count; index++) {
        if (meter->tracked[index].pid == pid) {
            return &meter->tracked[index];
        }
    }
    if (meter->tracked_count == METER_MAX_PROCESSES) {
        return NULL;
    }
    MeterProcess *process = &meter->tracked[meter->tracked_count++];
    *process = (MeterProcess){.pid = pid};
    return process;
}

static void add_cpu(Meter *meter, pid_t pid)
{
    clockid_t clock = 0;
    struct timespec time;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) {
        return;
    }
    MeterProcess *process = track(meter, pid);
    if (!process) {
        return;
    }
    uint64_t now_us = MAX(time.tv_sec * 1000000 + time.tv_nsec / 1000, process->cpu_us);
    meter->cpu_us += now_us - process->cpu_us;
    process->cpu_us = now_us;
    process->seen = true;
    if (pid != meter->group) {
        uint64_t delay_us = meter_task_delay_us(pid);
        process->delay_us = MAX(delay_us, process->delay_us);
    }
}

static void forget_departed(Meter *meter)
{
    unsigned kept = 0;
    for (unsigned index = 0; index < meter->tracked_count; index++) {
        if (meter->tracked[index].seen) {
            meter->tracked[kept] = meter->tracked[index];
            meter->tracked[kept++].seen = false;
        } else {
            meter->departed_delay_us += meter->tracked[index].delay_us;
        }
    }
    meter->tracked_count = kept;
}

/* A child made by vfork, as for system, lives in its parent's memory until its execve. */
static bool shares_memory(pid_t task, pid_t parent)
{
    return trusted_call(SYS_kcmp, task, parent, KCMP_VM, 0) == 0;
}

/* Page tables, swap and huge pages are all held without being resident. */
static void add_process(pid_t pid, void *context)
{
    MeterSample *sample = context;
    add_cpu(sample->meter, pid);
    char text[PROCESS_STATUS_BYTES];
    pid_t task = process_live_task(pid);
    process_read(task, "status", text, sizeof text);
    /* A zombie has no memory. */
    if (process_field(text, "\nVmSize:") > 0) {
        sample->meter->processes++;
    }
    if (sample->meter->children && shares_memory(task, process_field(text, "\nPPid:"))) {
        return;
    }
    uint64_t resident_kib = process_field(text, "\nVmRSS:");
    uint64_t shmem_kib = process_field(text, "\nRssShmem:");
    uint64_t stack_kib = process_field(text, "\nVmStk:");
    sample->meter->stack_kib = MAX(sample->meter->stack_kib, stack_kib);
    sample->memory_kib += process_field(text, "\nVmPTE:") + process_field(text, "\nVmSwap:") +
                          process_field(text, "\nHugetlbPages:");
    if (sample->proportional) {
        process_read(task, "smaps_rollup", text, sizeof text);
        if (text[0] != '\0') {
            resident_kib = process_field(text, "\nPss:");
            shmem_kib = process_field(text, "\nPss_Shmem:");
        }
    }
    sample->memory_kib += resident_kib;
    sample->shmem_kib += shmem_kib;
}

static uint64_t take_sample(Meter *meter, bool proportional)
{
    MeterSample sample = {.meter = meter, .proportional = proportional};
    meter->processes = 0;
    process_each(meter->group, meter->children, add_process, &sample);
    forget_departed(meter);
    /* Shared memory counts as what is resident or what was asked for, whichever is more. */
    return sample.memory_kib - sample.shmem_kib + MAX(sample.shmem_kib, meter->shared_kib);
}

void meter_sample(Meter *meter)
{
    uint64_t memory_kib = take_sample(meter, false);
    /*
     * A plain sum counts twice the pages that a child shares with its parent. That must not cost
     * a verdict, so take the slower, exact figure, and take it twice: a fork or an exit in the
     * middle of a sample upsets either count.
     */
    for (int attempt = 0; attempt < 2; attempt++) {
        if (memory_kib > meter->memory_limit_kib && meter->processes > 1) {
            memory_kib = take_sample(meter, true);
        }
    }
    meter->peak_memory_kib = MAX(meter->peak_memory_kib, memory_kib);
}

static void add_threads(pid_t pid, void *context)
{
    char text[PROCESS_STATUS_BYTES];
    process_read(pid, "status", text, sizeof text);
    *(unsigned *)context += process_field(text, "\nThreads:");
}

unsigned meter_count_threads(const Meter *meter)
{
    unsigned threads = 0;
    process_each(meter->group, meter->children, add_threads, &threads);
    return threads;
}

static void keep_task_delay(pid_t task, void *context)
{
    uint64_t *delay_us = context;
    uint64_t own_us = meter_task_delay_us(task);
    *delay_us = MAX(*delay_us, own_us);
}

static void keep_process_delay(pid_t pid, void *context)
{
    process_each_task(pid, keep_task_delay, context);
}

uint64_t meter_delay_us(const Meter *meter)
{
    uint64_t delay_us = 0;
    process_each(meter->group, meter->children, keep_process_delay, &delay_us);
    return delay_us + meter->departed_delay_us;
}
