#include "box/worker_boxes.h"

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

WorkerBoxes *worker_boxes_new(const BoxConfig *box_config)
{
    WorkerBoxes *boxes = g_new(WorkerBoxes, 1);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        boxes->by_role[role] =
            box_new(box_config, SHAPES[role].children, SHAPES[role].scratch_mib * MIB);
    }
    return boxes;
}

void worker_boxes_hang_up(WorkerBoxes *boxes)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        box_hang_up(boxes->by_role[role]);
    }
}

void worker_boxes_free(WorkerBoxes *boxes)
{
    worker_boxes_hang_up(boxes);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        box_free(boxes->by_role[role]);
    }
    g_free(boxes);
}

void worker_boxes_set_cancelled(WorkerBoxes *boxes, bool cancelled)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        box_set_cancelled(boxes->by_role[role], cancelled);
    }
}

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

Box *worker_boxes_submission_box(const WorkerBoxes *boxes, const Limits *limits)
{
    return boxes->by_role[limits->processes > 1 ? ROLE_RUN_CHILDREN : ROLE_RUN];
}
