/*
 * The worker threads. They take tasks in order, and with none queued they join in on work that
 * another worker has offered to share. Each task gets a set of boxes to itself.
 *
 * A pool's size is how many tasks may use the machine at once. A task that only waits for another
 * machine does not count for that. The pool's width is how many may have begun, waiting or not.
 */
#pragma once

#include "box/worker_boxes.h"

typedef struct Pool Pool;

typedef void PoolTask(WorkerBoxes *boxes, void *data);

enum { POOL_MAX_WIDTH = 1024 };

/* Takes `first`, and makes the other boxes from `box_config`. The width starts as the size. */
Pool *pool_new(const BoxConfig *box_config, WorkerBoxes *first, unsigned size);

/* Drops the tasks that have not begun, and waits for the rest. */
void pool_free(Pool *pool);

unsigned pool_size(const Pool *pool);

/* It is kept between the size and POOL_MAX_WIDTH. */
void pool_set_width(Pool *pool, unsigned width);

/* For a task, around a wait in which it does not use its boxes. */
void pool_begin_waiting(Pool *pool);
void pool_end_waiting(Pool *pool);

void pool_push(Pool *pool, PoolTask *task, void *data);

/* For a task with no such wait. It goes first, and begins even if the width is used up. */
void pool_push_ahead(Pool *pool, PoolTask *task, void *data);

/* Work that any number of idle workers may join. `task` returns when none is left to take. */
typedef struct {
    PoolTask *task;
    void *data;
    unsigned helpers;
} PoolOffer;

void pool_offer(Pool *pool, PoolOffer *offer);

/* Returns when no worker is on it any more. */
void pool_withdraw(Pool *pool, PoolOffer *offer);

typedef bool PoolStep(WorkerBoxes *boxes, size_t index, void *context, GError **error);

/*
 * Runs `step` for each index below `count` on the workers, and waits. After a failure no more are
 * begun, and the error is that of the lowest index. Not to be called from a worker.
 */
bool pool_for_each(Pool *pool, size_t count, PoolStep *step, void *context, GError **error);
