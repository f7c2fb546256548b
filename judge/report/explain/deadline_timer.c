#include "report/explain/deadline_timer.h"

struct DeadlineTimer {
    WorkerBoxes *boxes;
    gint64 deadline_us;
    GAsyncQueue *stop_requests;
    GThread *thread;
};

static void *cancel_at_deadline(void *data)
{
    const DeadlineTimer *timer = data;
    gint64 left_us = timer->deadline_us - g_get_monotonic_time();
    if (!g_async_queue_timeout_pop(timer->stop_requests, MAX(left_us, 0))) {
        worker_boxes_set_cancelled(timer->boxes, true);
    }
    return NULL;
}

DeadlineTimer *deadline_timer_new(WorkerBoxes *boxes, gint64 deadline_us)
{
    DeadlineTimer *timer = g_new(DeadlineTimer, 1);
    *timer = (DeadlineTimer){boxes, deadline_us, g_async_queue_new(), NULL};
    timer->thread = g_thread_new("deadline", cancel_at_deadline, timer);
    return timer;
}

void deadline_timer_free(DeadlineTimer *timer)
{
    g_async_queue_push(timer->stop_requests, timer);
    g_thread_join(timer->thread);
    worker_boxes_set_cancelled(timer->boxes, false);
    g_async_queue_unref(timer->stop_requests);
    g_free(timer);
}
