/* What a running program has used so far, summed over its processes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { METER_MAX_PROCESSES = 512 };

/* One process at the last sample. Its time is thereby counted even if nobody reaps it. */
typedef struct {
    pid_t pid;
    bool seen; /* in the sample under way */
    uint64_t cpu_us;
    uint64_t delay_us;
} MeterProcess;

typedef struct {
    pid_t group;
    bool children;
    uint64_t memory_limit_kib;

    /* What it has asked for, which the system-call handler adds up. */
    uint64_t shared_kib;      /* shared anonymous memory */
    unsigned pipes_and_polls; /* pipes, socket pairs and epoll entries */

    uint64_t cpu_us;
    uint64_t peak_memory_kib;
    uint64_t stack_kib;
    uint64_t departed_delay_us; /* that the children which have ended waited for a core */
    unsigned processes;

    unsigned tracked_count;
    MeterProcess tracked[METER_MAX_PROCESSES]; /* last, so that meter_start need not clear it */
} Meter;

void meter_start(Meter *meter, pid_t group, bool children, uint64_t memory_limit_kib);

/* Brings the figures up to date. */
void meter_sample(Meter *meter);

unsigned meter_count_threads(const Meter *meter);

/* How long one thread has been kept waiting for a core. */
uint64_t meter_task_delay_us(pid_t task);

/* The longest that any live thread has waited for a core, plus `departed_delay_us`. */
uint64_t meter_delay_us(const Meter *meter);
