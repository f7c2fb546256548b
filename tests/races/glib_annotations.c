/*
 * Shows ThreadSanitizer how GLib orders threads. GLib's locks are futexes and its reference counts
 * are atomics in code that is not instrumented, so without this every guarded access would be
 * reported as a race. races.mk links GLib statically and has the linker send each call of a
 * function below to its wrapper, GLib's own calls too. That covers what GLib builds on its locks,
 * such as thread pools, queues and quarks. This file must not be instrumented itself.
 */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* Declares the real function as real_NAME, and begins its wrapper. */
#define WRAP(type, name, ...)                               \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name); \
    type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
    type wrap_##name(__VA_ARGS__)

/* Mutexes and conditions */

static void annotate_lock(GMutex *mutex, unsigned flags)
{
    __tsan_mutex_pre_lock(mutex, flags);
    __tsan_mutex_post_lock(mutex, flags, 0);
}

static void annotate_unlock(GMutex *mutex)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    __tsan_mutex_post_unlock(mutex, 0);
}

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    real_g_mutex_lock(mutex);
    annotate_lock(mutex, 0);
}

WRAP(gboolean, g_mutex_trylock, GMutex *mutex)
{
    if (!real_g_mutex_trylock(mutex)) {
        return FALSE;
    }
    annotate_lock(mutex, __tsan_mutex_try_lock);
    return TRUE;
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    annotate_unlock(mutex);
    real_g_mutex_unlock(mutex);
}

WRAP(void, g_mutex_clear, GMutex *mutex)
{
    __tsan_mutex_destroy(mutex, 0);
    real_g_mutex_clear(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
    annotate_unlock(mutex);
    real_g_cond_wait(condition, mutex);
    annotate_lock(mutex, 0);
}

WRAP(gboolean, g_cond_wait_until, GCond *condition, GMutex *mutex, gint64 deadline_us)
{
    annotate_unlock(mutex);
    gboolean was_signalled = real_g_cond_wait_until(condition, mutex, deadline_us);
    annotate_lock(mutex, 0);
    return was_signalled;
}

/* A GVariant locks itself by a bit. */

WRAP(void, g_bit_lock, volatile gint *word, gint bit)
{
    real_g_bit_lock(word, bit);
    __tsan_acquire((void *)word);
}

WRAP(void, g_bit_unlock, volatile gint *word, gint bit)
{
    __tsan_release((void *)word);
    real_g_bit_unlock(word, bit);
}

/*
 * Recursive and read-write locks are those of pthreads, which ThreadSanitizer sees. But a static
 * one is allocated by its first user, who must be seen to come before the others.
 */

static GMutex allocation_lock;

#define WRAP_ALLOCATED_LOCK(name, Type, initialise) \
    WRAP(void, name, typeof(Type) *lock)            \
    {                                               \
        real_g_mutex_lock(&allocation_lock);        \
        if (!lock->p) {                             \
            initialise(lock);                       \
            __tsan_release(lock);                   \
        }                                           \
        real_g_mutex_unlock(&allocation_lock);      \
        __tsan_acquire(lock);                       \
        real_##name(lock);                          \
    }

WRAP_ALLOCATED_LOCK(g_rec_mutex_lock, GRecMutex, g_rec_mutex_init)
WRAP_ALLOCATED_LOCK(g_rw_lock_reader_lock, GRWLock, g_rw_lock_init)
WRAP_ALLOCATED_LOCK(g_rw_lock_writer_lock, GRWLock, g_rw_lock_init)

/* Initialising once. The fast paths are macros, so they are instrumented with their callers. */

typedef struct {
    GOnce *once;
    GThreadFunc function;
    gpointer argument;
} OnceCall;

static gpointer call_and_publish(gpointer data)
{
    OnceCall *call = data;
    gpointer result = call->function(call->argument);
    __tsan_release((void *)&call->once->status);
    return result;
}

WRAP(gpointer, g_once_impl, GOnce *once, GThreadFunc function, gpointer argument)
{
    return real_g_once_impl(once, call_and_publish, &(OnceCall){once, function, argument});
}

WRAP(gboolean, g_once_init_enter, volatile void *location)
{
    gboolean is_first = real_g_once_init_enter(location);
    __tsan_acquire((void *)location);
    return is_first;
}

WRAP(void, g_once_init_leave, volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    real_g_once_init_leave(location, result);
}

/*
 * Reference counts. Whoever drops the last reference frees the object, and must be seen to come
 * after all the others. So the drops of one object take turns, under a lock that stays unseen.
 */

typedef struct Unref {
    void *object;
    struct Unref *next;
} Unref;

static GMutex unrefs_lock;
static GCond unref_ended;
static Unref *unrefs; /* those under way */

static Unref **find_unref(const void *object)
{
    Unref **link = &unrefs;
    while (*link && (*link)->object != object) {
        link = &(*link)->next;
    }
    return link;
}

static void begin_unref(Unref *unref)
{
    real_g_mutex_lock(&unrefs_lock);
    while (*find_unref(unref->object)) {
        real_g_cond_wait(&unref_ended, &unrefs_lock);
    }
    unref->next = unrefs;
    unrefs = unref;
    real_g_mutex_unlock(&unrefs_lock);
    if (unref->object) {
        __tsan_acquire(unref->object);
        __tsan_release(unref->object);
    }
}

static void end_unref(const Unref *unref)
{
    real_g_mutex_lock(&unrefs_lock);
    *find_unref(unref->object) = unref->next;
    g_cond_broadcast(&unref_ended);
    real_g_mutex_unlock(&unrefs_lock);
}

#define WRAP_UNREF(name)                  \
    WRAP(void, name, void *object)        \
    {                                     \
        Unref unref = {.object = object}; \
        begin_unref(&unref);              \
        real_##name(object);              \
        end_unref(&unref);                \
    }

WRAP_UNREF(g_array_unref)
WRAP_UNREF(g_atomic_rc_box_release)
WRAP_UNREF(g_bytes_unref)
WRAP_UNREF(g_hash_table_unref)
WRAP_UNREF(g_ptr_array_unref)
WRAP_UNREF(g_time_zone_unref)
WRAP_UNREF(g_variant_unref)

WRAP(void, g_atomic_rc_box_release_full, void *object, GDestroyNotify clear)
{
    Unref unref = {.object = object};
    begin_unref(&unref);
    real_g_atomic_rc_box_release_full(object, clear);
    end_unref(&unref);
}
