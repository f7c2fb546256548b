/* What a running program has used so far, summed over its processes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { METER_MAX_PROCESSES = 512 };

typedef struct {
    pid_t group;
    bool children;
    uint64_t memory_limit_kib;
    uint64_t shared_kib; /* shared anonymous memory that it has asked for; the caller adds to it */
    unsigned pipes_and_polls; /* pipes, socket pairs and epoll entries asked for; likewise */

    uint64_t cpu_us;
    uint64_t peak_memory_kib;
    uint64_t stack_kib;
    uint64_t departed_delay_us;
    unsigned processes;

    /* Each process's time at the last sample, so that time is kept when a child is not reaped. */
    unsigned ledger_length;
    struct {
        pid_t pid;
        bool seen;
        uint64_t cpu_us;
        uint64_t delay_us;
    } ledger[METER_MAX_PROCESSES];
} Meter;

void meter_start(Meter *meter, pid_t group, bool children, uint64_t memory_limit_kib);

/* Brings the figures up to date. */
void meter_sample(Meter *meter);

unsigned meter_count_threads(const Meter *meter);

/* How long one thread has been kept waiting for a core. */
uint64_t meter_task_delay_us(pid_t task);

/* The longest that a live thread has been kept waiting for a core, and what ended children were. */
uint64_t meter_delay_us(const Meter *meter);
