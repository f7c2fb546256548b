#include "box/crew.h"

#include <math.h>

enum {
    MIB = 1024 * 1024,
    THREADS = 256,
    SUBMISSION_OPEN_FILES = 64,
    TOOL_OPEN_FILES = 1024,
    TOOL_PROCESSES = 64,
};

static const struct {
    bool children;
    guint64 scratch_mib;
} SHAPES[ROLE_COUNT] = {
    [ROLE_RUN] = {false, 64},
    [ROLE_RUN_CHILDREN] = {true, 64},
    [ROLE_COMPILE] = {true, 512},
    [ROLE_TOOL] = {true, 4096},
};

Crew *crew_new(const Walls *walls)
{
    Crew *crew = g_new(Crew, 1);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        crew->boxes[role] = box_new(walls, SHAPES[role].children, SHAPES[role].scratch_mib * MIB);
    }
    return crew;
}

void crew_hang_up(Crew *crew)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        box_hang_up(crew->boxes[role]);
    }
}

void crew_free(Crew *crew)
{
    crew_hang_up(crew);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        box_free(crew->boxes[role]);
    }
    g_free(crew);
}

void crew_set_cancelled(Crew *crew, bool cancelled)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        box_set_cancelled(crew->boxes[role], cancelled);
    }
}

Limits crew_submission_limits(double seconds, double memory_mib, double output_mib,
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

Limits crew_tool_limits(double seconds, double memory_mib, double output_mib)
{
    Limits limits = crew_submission_limits(seconds, memory_mib, output_mib, TOOL_PROCESSES);
    limits.wall_us = limits.cpu_us + G_USEC_PER_SEC;
    limits.open_files = TOOL_OPEN_FILES;
    limits.fakes_locks = true; /* Go's compiler has threads, and insists on locking its cache */
    return limits;
}

Box *crew_submission_box(const Crew *crew, const Limits *limits)
{
    return crew->boxes[limits->processes > 1 ? ROLE_RUN_CHILDREN : ROLE_RUN];
}
