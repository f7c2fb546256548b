#include "engine/memory_quota.h"

#include <criterion/criterion.h>

TestSuite(memory_quota, .timeout = 30);

enum { THREADS = 6, ROUNDS = 100, CAPACITY_KIB = 1000 };

typedef struct {
    MemoryQuota memory_quota;
    guint64 size_kib;
    gint inside;
    gint crowded; /* how often there were more inside than fit */
    gint fitting;
} Room;

static void *visit(void *data)
{
    Room *room = data;
    for (int round = 0; round < ROUNDS; round++) {
        memory_quota_reserve(&room->memory_quota, room->size_kib);
        if (g_atomic_int_add(&room->inside, 1) >= room->fitting) {
            g_atomic_int_inc(&room->crowded);
        }
        g_usleep(50);
        g_atomic_int_add(&room->inside, -1);
        memory_quota_release(&room->memory_quota, room->size_kib);
    }
    return NULL;
}

static int count_crowding(guint64 size_kib, int fitting)
{
    Room room = {.size_kib = size_kib, .fitting = fitting};
    GThread *threads[THREADS];
    memory_quota_init(&room.memory_quota, CAPACITY_KIB);
    for (int index = 0; index < THREADS; index++) {
        threads[index] = g_thread_new("visitor", visit, &room);
    }
    for (int index = 0; index < THREADS; index++) {
        g_thread_join(threads[index]);
    }
    memory_quota_clear(&room.memory_quota);
    return room.crowded;
}

Test(memory_quota, admits_no_more_than_the_memory_holds)
{
    cr_assert_eq(count_crowding(400, 2), 0);
}

Test(memory_quota, admits_together_what_fits_together)
{
    cr_assert_gt(count_crowding(400, 1), 0);
}

Test(memory_quota, admits_alone_what_is_larger_than_the_memory)
{
    cr_assert_eq(count_crowding(5 * CAPACITY_KIB, 1), 0);
    cr_assert_eq(count_crowding(MEMORY_QUOTA_ALONE, 1), 0);
}
