#include "site/rate_limit.h"

#include "site/http/refusal.h"

#define WINDOW_US (60 * G_TIME_SPAN_SECOND)

struct RateLimits {
    GMutex lock;
    GHashTable *times; /* by what and who: a GArray of the recent times, the oldest first */
};

RateLimits *rate_limit_new(void)
{
    RateLimits *limits = g_new(RateLimits, 1);
    g_mutex_init(&limits->lock);
    limits->times =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return limits;
}

void rate_limit_free(RateLimits *limits)
{
    g_hash_table_unref(limits->times);
    g_mutex_clear(&limits->lock);
    g_free(limits);
}

static GArray *find_times(RateLimits *limits, const char *what, const char *who)
{
    g_autofree char *key = g_strjoin("\n", what, who, NULL);
    GArray *times = g_hash_table_lookup(limits->times, key);
    if (!times) {
        times = g_array_new(FALSE, FALSE, sizeof(gint64));
        g_hash_table_insert(limits->times, g_steal_pointer(&key), times);
    }
    return times;
}

static gboolean forget_old(void *key G_GNUC_UNUSED, void *value, void *now_us)
{
    GArray *times = value;
    while (times->len > 0 && g_array_index(times, gint64, 0) + WINDOW_US <= *(gint64 *)now_us) {
        g_array_remove_index(times, 0);
    }
    return times->len == 0;
}

static bool check_room(GArray *times, gint64 now_us, const char *what, unsigned limit,
                       GError **error)
{
    forget_old(NULL, times, &now_us);
    if (times->len >= limit) {
        gint64 left_us = g_array_index(times, gint64, 0) + WINDOW_US - now_us;
        return refusal_set(error, REFUSED_TOO_MANY_REQUESTS,
                           "the limit is %u %s a minute; try again in %d s", limit, what,
                           (int)(left_us / G_TIME_SPAN_SECOND) + 1);
    }
    return true;
}

bool rate_limit_check(RateLimits *limits, const char *what, const char *who, unsigned limit,
                      GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&limits->lock);
    return check_room(find_times(limits, what, who), g_get_monotonic_time(), what, limit, error);
}

bool rate_limit_take(RateLimits *limits, const char *what, const char *who, unsigned limit,
                     GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&limits->lock);
    gint64 now_us = g_get_monotonic_time();
    GArray *times = find_times(limits, what, who);
    if (!check_room(times, now_us, what, limit, error)) {
        return false;
    }
    g_array_append_val(times, now_us);
    return true;
}

void rate_limit_give_back(RateLimits *limits, const char *what, const char *who)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&limits->lock);
    GArray *times = find_times(limits, what, who);
    if (times->len > 0) {
        g_array_set_size(times, times->len - 1);
    }
}

void rate_limit_sweep(RateLimits *limits)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&limits->lock);
    gint64 now_us = g_get_monotonic_time();
    g_hash_table_foreach_remove(limits->times, forget_old, &now_us);
}
