/*
 * The boxes of one worker, one for each role, so that each keeps its process and its program
 * from test to test. None is started until it is used.
 */
#pragma once

#include "box/box.h"
#include "box/limits.h"

typedef enum {
    ROLE_RUN,          /* a submission that is one process */
    ROLE_RUN_CHILDREN, /* a submission that may start others */
    ROLE_COMPILE,
    ROLE_TOOL, /* a package's generators and validators */
    ROLE_COUNT,
} BoxRole;

typedef struct {
    Box *by_role[ROLE_COUNT];
} WorkerBoxes;

WorkerBoxes *worker_boxes_new(const BoxConfig *box_config);
void worker_boxes_begin_exit(WorkerBoxes *boxes);
void worker_boxes_free(WorkerBoxes *boxes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkerBoxes, worker_boxes_free)

/* See box_set_cancelled. */
void worker_boxes_set_cancelled(WorkerBoxes *boxes, bool cancelled);

/* The box in which a submission runs under `limits`. */
Box *worker_boxes_submission_box(const WorkerBoxes *boxes, const Limits *limits);
