#include "site/rate_limit.h"

#define WINDOW_US (60 * G_TIME_SPAN_SECOND)

/* Each value is the recent times, the oldest first. */
GHashTable *throttles_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

static GArray *find_times(ContestState *hall, const char *what, const char *who)
{
    g_autofree char *key = g_strjoin("\n", what, who, NULL);
    GArray *times = g_hash_table_lookup(hall->throttles, key);
    if (!times) {
        times = g_array_new(FALSE, FALSE, sizeof(gint64));
        g_hash_table_insert(hall->throttles, g_steal_pointer(&key), times);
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

bool throttle_take(ContestState *hall, const char *what, const char *who, unsigned limit,
                   GError **error)
{
    gint64 now_us = g_get_monotonic_time();
    GArray *times = find_times(hall, what, who);
    forget_old(NULL, times, &now_us);
    if (times->len >= limit) {
        gint64 left_us = g_array_index(times, gint64, 0) + WINDOW_US - now_us;
        return refuse(error, REFUSED_RATE, "the limit is %u %s a minute; try again in %d s", limit,
                      what, (int)(left_us / G_TIME_SPAN_SECOND) + 1);
    }
    g_array_append_val(times, now_us);
    return true;
}

void throttle_return(ContestState *hall, const char *what, const char *who)
{
    GArray *times = find_times(hall, what, who);
    g_array_set_size(times, MAX(times->len, 1) - 1);
}

void throttles_sweep(ContestState *hall)
{
    gint64 now_us = g_get_monotonic_time();
    g_hash_table_foreach_remove(hall->throttles, forget_old, &now_us);
}
