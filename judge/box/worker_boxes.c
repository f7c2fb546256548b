#include "box/worker_boxes.h"

enum { MIB = 1024 * 1024 };

static const struct {
    bool children;
    guint64 scratch_mib;
} BOX_SETTINGS[ROLE_COUNT] = {
    [ROLE_RUN] = {false, 64},
    [ROLE_RUN_CHILDREN] = {true, 64},
    [ROLE_COMPILE] = {true, 512},
    [ROLE_TOOL] = {true, 4096},
};

WorkerBoxes *worker_boxes_new(const BoxConfig *box_config)
{
    WorkerBoxes *boxes = g_new(WorkerBoxes, 1);
    for (BoxRole role = 0; role < ROLE_COUNT; role++) {
        boxes->by_role[role] =
            box_new(box_config, BOX_SETTINGS[role].children, BOX_SETTINGS[role].scratch_mib * MIB);
    }
    return boxes;
}

void worker_boxes_begin_exit(WorkerBoxes *boxes)
{
    for (BoxRole role = 0; role < ROLE_COUNT; role++) {
        box_begin_exit(boxes->by_role[role]);
    }
}

void worker_boxes_free(WorkerBoxes *boxes)
{
    worker_boxes_begin_exit(boxes);
    for (BoxRole role = 0; role < ROLE_COUNT; role++) {
        box_free(boxes->by_role[role]);
    }
    g_free(boxes);
}

void worker_boxes_set_cancelled(WorkerBoxes *boxes, bool cancelled)
{
    for (BoxRole role = 0; role < ROLE_COUNT; role++) {
        box_set_cancelled(boxes->by_role[role], cancelled);
    }
}

Box *worker_boxes_submission_box(const WorkerBoxes *boxes, const Limits *limits)
{
    return boxes->by_role[limits->processes > 1 ? ROLE_RUN_CHILDREN : ROLE_RUN];
}
