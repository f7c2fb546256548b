#include "engine/pool.h"

#include <criterion/criterion.h>

TestSuite(pool, .timeout = 30);

enum { SIZE = 2, WIDTH = 6, STEPS = 10 * WIDTH };

/* No box is ever started, so there need be no walls. */
static Pool *new_pool(void)
{
    return pool_new(NULL, worker_boxes_new(NULL), SIZE);
}

typedef struct {
    Pool *pool;
    GMutex lock;
    GCond changed;
    GHashTable *crews; /* of the steps that have begun and not ended */
    unsigned arrived;
    unsigned most_begun;
    gint running;
    gint crowded; /* how often more ran than the pool's size */
    gint shared;  /* how often a step was given a crew that was in use */
} Tally;

static void use_the_machine(Tally *tally)
{
    if (g_atomic_int_add(&tally->running, 1) >= SIZE) {
        g_atomic_int_inc(&tally->crowded);
    }
    g_usleep(200);
    g_atomic_int_add(&tally->running, -1);
}

/* The first steps wait for each other, so they end only if the whole width can begin. */
static bool wait_aside(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                       GError **error G_GNUC_UNUSED)
{
    Tally *tally = context;
    use_the_machine(tally);
    pool_begin_waiting(tally->pool);
    g_mutex_lock(&tally->lock);
    tally->shared += !g_hash_table_add(tally->crews, boxes);
    tally->most_begun = MAX(tally->most_begun, g_hash_table_size(tally->crews));
    tally->arrived++;
    g_cond_broadcast(&tally->changed);
    while (tally->arrived < WIDTH) {
        g_cond_wait(&tally->changed, &tally->lock);
    }
    g_hash_table_remove(tally->crews, boxes);
    g_mutex_unlock(&tally->lock);
    pool_end_waiting(tally->pool);
    use_the_machine(tally);
    return true;
}

Test(pool, as_many_wait_as_its_width_and_as_many_run_as_its_size)
{
    g_autoptr(GHashTable) crews = g_hash_table_new(NULL, NULL);
    Tally tally = {.pool = new_pool(), .crews = crews};
    pool_set_width(tally.pool, 2 * WIDTH);
    pool_set_width(tally.pool, WIDTH);
    cr_expect(pool_for_each(tally.pool, STEPS, wait_aside, &tally, NULL));
    pool_free(tally.pool);
    cr_expect_eq(tally.arrived, STEPS);
    cr_expect_eq(tally.most_begun, WIDTH);
    cr_expect_eq(tally.crowded, 0);
    cr_expect_eq(tally.shared, 0);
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
