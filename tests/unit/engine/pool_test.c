#include "engine/pool.h"

#include <criterion/criterion.h>

TestSuite(pool, .timeout = 30);

enum { SIZE = 2, WIDTH = 6, STEPS = 10 * WIDTH };

/* No box is ever started, so none needs a configuration. */
static Pool *new_pool(void)
{
    return pool_new(NULL, worker_boxes_new(NULL), SIZE);
}

typedef struct {
    Pool *pool;
    GMutex lock;
    GCond changed;
    GHashTable *boxes_in_use; /* of the steps that have begun and not ended */
    unsigned arrived;
    unsigned most_begun;
    gint running;
    gint crowded; /* how often more ran than the pool's size */
    gint shared;  /* how often a step was given boxes that were in use */
} PoolUsage;

static void use_the_machine(PoolUsage *usage)
{
    if (g_atomic_int_add(&usage->running, 1) >= SIZE) {
        g_atomic_int_inc(&usage->crowded);
    }
    g_usleep(200);
    g_atomic_int_add(&usage->running, -1);
}

/* The first steps wait for each other, so they end only if the whole width can begin. */
static bool wait_for_others(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                            GError **error G_GNUC_UNUSED)
{
    PoolUsage *usage = context;
    use_the_machine(usage);
    pool_begin_waiting(usage->pool);
    g_mutex_lock(&usage->lock);
    usage->shared += !g_hash_table_add(usage->boxes_in_use, boxes);
    usage->most_begun = MAX(usage->most_begun, g_hash_table_size(usage->boxes_in_use));
    usage->arrived++;
    g_cond_broadcast(&usage->changed);
    while (usage->arrived < WIDTH) {
        g_cond_wait(&usage->changed, &usage->lock);
    }
    g_hash_table_remove(usage->boxes_in_use, boxes);
    g_mutex_unlock(&usage->lock);
    pool_end_waiting(usage->pool);
    use_the_machine(usage);
    return true;
}

Test(pool, as_many_wait_as_its_width_and_as_many_run_as_its_size)
{
    g_autoptr(GHashTable) boxes_in_use = g_hash_table_new(NULL, NULL);
    PoolUsage usage = {.pool = new_pool(), .boxes_in_use = boxes_in_use};
    pool_set_width(usage.pool, 2 * WIDTH);
    pool_set_width(usage.pool, WIDTH);
    cr_expect(pool_for_each(usage.pool, STEPS, wait_for_others, &usage, NULL));
    pool_free(usage.pool);
    cr_expect_eq(usage.arrived, STEPS);
    cr_expect_eq(usage.most_begun, WIDTH);
    cr_expect_eq(usage.crowded, 0);
    cr_expect_eq(usage.shared, 0);
}

/* Step 0 fails only after step 1 has. */
static bool fail_out_of_order(WorkerBoxes *boxes G_GNUC_UNUSED, size_t index, void *context,
                              GError **error)
{
    gint *failed = context;
    while (index == 0 && g_atomic_int_get(failed) == 0) {
        g_usleep(1000);
    }
    g_atomic_int_inc(failed);
    return error_input(error, "step %zu", index);
}

Test(pool, a_loop_stops_at_a_failure_and_reports_the_earliest_step)
{
    Pool *pool = new_pool();
    g_autoptr(GError) error = NULL;
    gint failed = 0;
    cr_assert_not(pool_for_each(pool, STEPS, fail_out_of_order, &failed, &error));
    pool_free(pool);
    cr_expect_str_eq(error->message, "step 0");
    cr_expect_eq(failed, SIZE);
}
