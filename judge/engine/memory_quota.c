#include "engine/memory_quota.h"

void memory_quota_init(MemoryQuota *gate, guint64 capacity_kib)
{
    *gate = (MemoryQuota){.capacity_kib = MAX(capacity_kib, 1)};
    g_mutex_init(&gate->lock);
    g_cond_init(&gate->changed);
}

void memory_quota_clear(MemoryQuota *gate)
{
    g_mutex_clear(&gate->lock);
    g_cond_clear(&gate->changed);
}

void memory_quota_reserve(MemoryQuota *gate, guint64 memory_kib)
{
    guint64 needed_kib = MIN(memory_kib, gate->capacity_kib);
    g_mutex_lock(&gate->lock);
    guint64 ticket = gate->tickets_taken++;
    while (ticket != gate->tickets_admitted || needed_kib > gate->capacity_kib - gate->used_kib) {
        g_cond_wait(&gate->changed, &gate->lock);
    }
    gate->tickets_admitted++;
    gate->used_kib += needed_kib;
    if (gate->tickets_admitted != gate->tickets_taken) {
        g_cond_broadcast(&gate->changed);
    }
    g_mutex_unlock(&gate->lock);
}

void memory_quota_release(MemoryQuota *gate, guint64 memory_kib)
{
    g_mutex_lock(&gate->lock);
    gate->used_kib -= MIN(memory_kib, gate->capacity_kib);
    if (gate->tickets_admitted != gate->tickets_taken) {
        g_cond_broadcast(&gate->changed);
    }
    g_mutex_unlock(&gate->lock);
}
