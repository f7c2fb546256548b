#include "engine/memory_quota.h"

void memory_quota_init(MemoryQuota *quota, guint64 capacity_kib)
{
    *quota = (MemoryQuota){.capacity_kib = MAX(capacity_kib, 1)};
    g_mutex_init(&quota->lock);
    g_cond_init(&quota->changed);
}

void memory_quota_clear(MemoryQuota *quota)
{
    g_mutex_clear(&quota->lock);
    g_cond_clear(&quota->changed);
}

void memory_quota_reserve(MemoryQuota *quota, guint64 memory_kib)
{
    guint64 needed_kib = MIN(memory_kib, quota->capacity_kib);
    g_mutex_lock(&quota->lock);
    guint64 ticket = quota->tickets_taken++;
    while (ticket != quota->tickets_admitted ||
           needed_kib > quota->capacity_kib - quota->used_kib) {
        g_cond_wait(&quota->changed, &quota->lock);
    }
    quota->tickets_admitted++;
    quota->used_kib += needed_kib;
    if (quota->tickets_admitted != quota->tickets_taken) {
        g_cond_broadcast(&quota->changed);
    }
    g_mutex_unlock(&quota->lock);
}

void memory_quota_release(MemoryQuota *quota, guint64 memory_kib)
{
    g_mutex_lock(&quota->lock);
    quota->used_kib -= MIN(memory_kib, quota->capacity_kib);
    if (quota->tickets_admitted != quota->tickets_taken) {
        g_cond_broadcast(&quota->changed);
    }
    g_mutex_unlock(&quota->lock);
}
