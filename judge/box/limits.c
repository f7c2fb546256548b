#include "box/limits.h"

#include <glib.h>
#include <math.h>

enum {
    MIB = 1024 * 1024,
    THREADS = 256,
    SUBMISSION_OPEN_FILES = 64,
    TOOL_OPEN_FILES = 1024,
    TOOL_PROCESSES = 64,
};

Limits limits_for_submission(double seconds, double memory_mib, double output_mib,
                             unsigned processes)
{
    guint64 cpu_us = llround(seconds * G_USEC_PER_SEC);
    return (Limits){
        .cpu_us = cpu_us,
        .wall_us = 2 * cpu_us + G_USEC_PER_SEC,
        .memory_kib = llround(memory_mib * 1024),
        .output_bytes = llround(output_mib * MIB),
        .processes = processes,
        .threads = THREADS,
        .open_files = SUBMISSION_OPEN_FILES,
    };
}

Limits limits_for_tool(double seconds, double memory_mib, double output_mib)
{
    Limits limits = limits_for_submission(seconds, memory_mib, output_mib, TOOL_PROCESSES);
    limits.wall_us = limits.cpu_us + G_USEC_PER_SEC;
    limits.open_files = TOOL_OPEN_FILES;
    limits.fakes_locks = true; /* Go's compiler has threads, and insists on locking its cache */
    return limits;
}
