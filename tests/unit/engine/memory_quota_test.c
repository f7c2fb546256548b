#include "engine/memory_quota.h"

#include <criterion/criterion.h>

TestSuite(memory_quota, .timeout = 30);

enum { THREADS = 6, ROUNDS = 100, CAPACITY_KIB = 1000 };

typedef struct {
    MemoryQuota memory_quota;
    guint64 size_kib;
    gint admitted;
    gint excesses; /* how often more were admitted than fit */
    gint fitting;
} QuotaUsers;

static void *use_quota(void *data)
{
    QuotaUsers *users = data;
    for (int round = 0; round < ROUNDS; round++) {
        memory_quota_reserve(&users->memory_quota, users->size_kib);
        if (g_atomic_int_add(&users->admitted, 1) >= users->fitting) {
            g_atomic_int_inc(&users->excesses);
        }
        g_usleep(50);
        g_atomic_int_add(&users->admitted, -1);
        memory_quota_release(&users->memory_quota, users->size_kib);
    }
    return NULL;
}

static int count_excesses(guint64 size_kib, int fitting)
{
    QuotaUsers users = {.size_kib = size_kib, .fitting = fitting};
    GThread *threads[THREADS];
    memory_quota_init(&users.memory_quota, CAPACITY_KIB);
    for (int index = 0; index < THREADS; index++) {
        threads[index] = g_thread_new("user", use_quota, &users);
    }
    for (int index = 0; index < THREADS; index++) {
        g_thread_join(threads[index]);
    }
    memory_quota_clear(&users.memory_quota);
    return users.excesses;
}

Test(memory_quota, admits_no_more_than_the_memory_holds)
{
    cr_assert_eq(count_excesses(400, 2), 0);
}

Test(memory_quota, admits_together_what_fits_together)
{
    MemoryQuota quota;
    memory_quota_init(&quota, CAPACITY_KIB);
    memory_quota_reserve(&quota, 400);
    memory_quota_reserve(&quota, 600); /* it would wait for ever if it were not admitted */
    cr_assert_eq(quota.used_kib, CAPACITY_KIB);
    memory_quota_clear(&quota);
}

Test(memory_quota, admits_alone_what_is_larger_than_the_memory)
{
    cr_assert_eq(count_excesses(5 * CAPACITY_KIB, 1), 0);
    cr_assert_eq(count_excesses(MEMORY_QUOTA_ALONE, 1), 0);
}
