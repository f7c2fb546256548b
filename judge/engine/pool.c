#include "engine/pool.h"

typedef struct {
    PoolTask *task;
    void *data;
} QueuedTask;

struct Pool {
    const BoxConfig *box_config;
    unsigned size;

    GMutex lock;
    GCond has_work;
    GCond has_room;
    GCond helper_left;
    GPtrArray *boxes; /* of WorkerBoxes, as many as there are threads */
    GPtrArray *threads;
    GQueue idle_boxes;   /* those used last, which are up, come first */
    GQueue tasks;        /* of Queued */
    GQueue urgent_tasks; /* of Queued */
    GQueue offers;       /* of PoolOffer */
    unsigned width;
    unsigned begun;
    unsigned running;  /* those begun that are not waiting */
    unsigned resuming; /* those in pool_end_waiting, which go before any new task */
    bool is_elastic;   /* its width has been set, and may be again */
    bool closing;
};

static bool has_room(const Pool *pool)
{
    return pool->running + pool->resuming < pool->size;
}

static bool may_begin(const Pool *pool)
{
    return has_room(pool) && pool->begun < pool->width;
}

static QueuedTask *take_next(Pool *pool)
{
    if (has_room(pool) && !g_queue_is_empty(&pool->urgent_tasks)) {
        return g_queue_pop_head(&pool->urgent_tasks);
    }
    return may_begin(pool) ? g_queue_pop_head(&pool->tasks) : NULL;
}

static void run_unlocked(Pool *pool, PoolTask *task, void *data)
{
    WorkerBoxes *boxes = g_queue_pop_head(&pool->idle_boxes);
    pool->begun++;
    pool->running++;
    g_mutex_unlock(&pool->lock);
    task(boxes, data);
    g_mutex_lock(&pool->lock);
    pool->begun--;
    pool->running--;
    g_queue_push_head(&pool->idle_boxes, boxes);
    g_cond_signal(&pool->has_room);
}

static void *work(void *data)
{
    Pool *pool = data;
    g_mutex_lock(&pool->lock);
    while (!pool->closing) {
        g_autofree QueuedTask *queued = take_next(pool);
        PoolOffer *offer = may_begin(pool) ? g_queue_peek_head(&pool->offers) : NULL;
        if (queued) {
            run_unlocked(pool, queued->task, queued->data);
        } else if (offer) {
            offer->helpers++;
            run_unlocked(pool, offer->task, offer->data);
            g_queue_remove(&pool->offers, offer);
            offer->helpers--;
            g_cond_broadcast(&pool->helper_left);
        } else {
            g_cond_wait(&pool->has_work, &pool->lock);
        }
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

static void add_worker(Pool *pool, WorkerBoxes *boxes)
{
    g_ptr_array_add(pool->boxes, boxes);
    g_queue_push_tail(&pool->idle_boxes, boxes);
    g_ptr_array_add(pool->threads, g_thread_new("worker", work, pool));
}

Pool *pool_new(const BoxConfig *box_config, WorkerBoxes *first, unsigned size)
{
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){
        .box_config = box_config,
        .size = size,
        .width = size,
        .threads = g_ptr_array_new(),
        .boxes = g_ptr_array_new_with_free_func((GDestroyNotify)worker_boxes_free),
    };
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->has_work);
    g_cond_init(&pool->has_room);
    g_cond_init(&pool->helper_left);
    g_mutex_lock(&pool->lock);
    while (pool->boxes->len < size) {
        add_worker(pool, pool->boxes->len == 0 ? first : worker_boxes_new(box_config));
    }
    g_mutex_unlock(&pool->lock);
    return pool;
}

void pool_free(Pool *pool)
{
    g_mutex_lock(&pool->lock);
    pool->closing = true;
    g_cond_broadcast(&pool->has_work);
    g_mutex_unlock(&pool->lock);
    for (size_t index = 0; index < pool->threads->len; index++) {
        g_thread_join(pool->threads->pdata[index]);
    }
    for (size_t index = 0; index < pool->boxes->len; index++) {
        worker_boxes_begin_exit(pool->boxes->pdata[index]);
    }
    g_ptr_array_unref(pool->boxes);
    g_ptr_array_unref(pool->threads);
    g_queue_clear(&pool->idle_boxes);
    g_queue_clear_full(&pool->tasks, g_free);
    g_queue_clear_full(&pool->urgent_tasks, g_free);
    g_mutex_clear(&pool->lock);
    g_cond_clear(&pool->has_work);
    g_cond_clear(&pool->has_room);
    g_cond_clear(&pool->helper_left);
    g_free(pool);
}

unsigned pool_size(const Pool *pool)
{
    return pool->size;
}

void pool_set_width(Pool *pool, unsigned width)
{
    g_mutex_lock(&pool->lock);
    pool->is_elastic = true;
    pool->width = MAX(pool->size, MIN(width, POOL_MAX_WIDTH));
    while (pool->boxes->len < pool->width) {
        add_worker(pool, worker_boxes_new(pool->box_config));
    }
    g_cond_broadcast(&pool->has_work);
    g_mutex_unlock(&pool->lock);
}

void pool_begin_waiting(Pool *pool)
{
    g_mutex_lock(&pool->lock);
    pool->running--;
    g_cond_signal(&pool->has_room);
    g_cond_signal(&pool->has_work);
    g_mutex_unlock(&pool->lock);
}

void pool_end_waiting(Pool *pool)
{
    g_mutex_lock(&pool->lock);
    pool->resuming++;
    while (pool->running >= pool->size) {
        g_cond_wait(&pool->has_room, &pool->lock);
    }
    pool->resuming--;
    pool->running++;
    g_mutex_unlock(&pool->lock);
}

/* The width may grow while a loop runs, so an elastic pool gets as many tasks as could begin. */
static unsigned greatest_width(Pool *pool)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->lock);
    return pool->is_elastic ? POOL_MAX_WIDTH : pool->size;
}

static void enqueue(Pool *pool, GQueue *queue, QueuedTask queued)
{
    g_queue_push_tail(queue, g_memdup2(&queued, sizeof queued));
    g_cond_signal(&pool->has_work);
}

void pool_push(Pool *pool, PoolTask *task, void *data)
{
    g_mutex_lock(&pool->lock);
    enqueue(pool, &pool->tasks, (QueuedTask){task, data});
    g_mutex_unlock(&pool->lock);
}

void pool_push_ahead(Pool *pool, PoolTask *task, void *data)
{
    g_mutex_lock(&pool->lock);
    while (pool->boxes->len < pool->width + pool->size) {
        add_worker(pool, worker_boxes_new(pool->box_config));
    }
    enqueue(pool, &pool->urgent_tasks, (QueuedTask){task, data});
    g_mutex_unlock(&pool->lock);
}

void pool_offer(Pool *pool, PoolOffer *offer)
{
    g_mutex_lock(&pool->lock);
    g_queue_push_tail(&pool->offers, offer);
    g_cond_broadcast(&pool->has_work);
    g_mutex_unlock(&pool->lock);
}

void pool_withdraw(Pool *pool, PoolOffer *offer)
{
    g_mutex_lock(&pool->lock);
    g_queue_remove(&pool->offers, offer);
    while (offer->helpers > 0) {
        g_cond_wait(&pool->helper_left, &pool->lock);
    }
    g_mutex_unlock(&pool->lock);
}

typedef struct {
    PoolStep *step;
    void *context;
    size_t count;

    GMutex lock;
    GCond finished;
    size_t next;
    size_t workers;
    size_t failed_index;
    GError *error;
} PoolLoop;

static void run_steps(WorkerBoxes *boxes, void *data)
{
    PoolLoop *loop = data;
    g_mutex_lock(&loop->lock);
    while (loop->next < loop->count && !loop->error) {
        size_t index = loop->next++;
        g_autoptr(GError) error = NULL;
        g_mutex_unlock(&loop->lock);
        bool ok = loop->step(boxes, index, loop->context, &error);
        g_mutex_lock(&loop->lock);
        if (!ok && (!loop->error || index < loop->failed_index)) {
            g_clear_error(&loop->error);
            loop->error = g_steal_pointer(&error);
            loop->failed_index = index;
        }
    }
    loop->workers--;
    g_cond_signal(&loop->finished);
    g_mutex_unlock(&loop->lock);
}

bool pool_for_each(Pool *pool, size_t count, PoolStep *step, void *context, GError **error)
{
    size_t widest = greatest_width(pool);
    size_t workers = MIN(count, widest);
    PoolLoop loop = {.step = step, .context = context, .count = count, .workers = workers};
    g_mutex_init(&loop.lock);
    g_cond_init(&loop.finished);
    for (size_t worker = 0; worker < workers; worker++) {
        pool_push(pool, run_steps, &loop);
    }
    g_mutex_lock(&loop.lock);
    while (loop.workers > 0) {
        g_cond_wait(&loop.finished, &loop.lock);
    }
    g_mutex_unlock(&loop.lock);
    g_mutex_clear(&loop.lock);
    g_cond_clear(&loop.finished);
    if (loop.error) {
        g_propagate_error(error, loop.error);
    }
    return loop.error == NULL;
}
