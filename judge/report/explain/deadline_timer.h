/* Stops whatever a worker is running when a deadline comes. */
#pragma once

#include "box/worker_boxes.h"

typedef struct DeadlineTimer DeadlineTimer;

/* Cancels every run in `boxes` from `deadline_us` on, until it is freed. */
DeadlineTimer *deadline_timer_new(WorkerBoxes *boxes, gint64 deadline_us);
void deadline_timer_free(DeadlineTimer *timer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeadlineTimer, deadline_timer_free)
