/*
 * Usage: canary CASE. Two threads share memory, rightly or wrongly as CASE says. It shows that
 * the annotations of GLib neither hide a race nor make one up.
 */
#include <glib.h>

static GMutex locks[2];
static int counter;
static GBytes *shared_bytes;

/* It orders the threads in time, but being relaxed gives them no right to share memory. */
static int finished_threads;

static void count_unlocked(int thread G_GNUC_UNUSED)
{
    counter++;
}

static void count_under_own_lock(int thread)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&locks[thread]);
    counter++;
}

static void count_under_one_lock(int thread G_GNUC_UNUSED)
{
    count_under_own_lock(0);
}

static void lock_in_own_order(int thread)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&locks[thread]);
    count_under_own_lock(1 - thread);
}

static gpointer set_counter(gpointer unused G_GNUC_UNUSED)
{
    counter = 1;
    return &counter;
}

static void read_after_once(int thread G_GNUC_UNUSED)
{
    static GOnce once = G_ONCE_INIT;
    const int *value = g_once(&once, set_counter, NULL);
    g_assert(*value == 1);
}

static void read_and_unref(int thread G_GNUC_UNUSED)
{
    const char *text = g_bytes_get_data(shared_bytes, NULL);
    g_assert(*text == 'x');
    g_bytes_unref(shared_bytes);
}

typedef struct {
    const char *name;
    void (*step)(int thread);
} CanaryCase;

static const CanaryCase CASES[] = {
    {"no-lock", count_unlocked},        {"two-locks", count_under_own_lock},
    {"one-lock", count_under_one_lock}, {"lock-order", lock_in_own_order},
    {"once", read_after_once},          {"reference-count", read_and_unref},
};

static const CanaryCase *chosen;

static gpointer take_turn(gpointer number)
{
    int thread = GPOINTER_TO_INT(number);
    while (__atomic_load_n(&finished_threads, __ATOMIC_RELAXED) < thread) {
        g_thread_yield();
    }
    chosen->step(thread);
    __atomic_fetch_add(&finished_threads, 1, __ATOMIC_RELAXED);
    return NULL;
}

int main(int count, char **arguments)
{
    for (size_t index = 0; count == 2 && index < G_N_ELEMENTS(CASES); index++) {
        if (g_str_equal(arguments[1], CASES[index].name)) {
            chosen = &CASES[index];
        }
    }
    if (!chosen) {
        g_printerr("usage: canary CASE\n");
        return 2;
    }
    shared_bytes = g_bytes_ref(g_bytes_new("x", 1));
    GThread *other = g_thread_new("other", take_turn, GINT_TO_POINTER(1));
    take_turn(GINT_TO_POINTER(0));
    g_thread_join(other);
    return 0;
}
