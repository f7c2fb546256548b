/*
 * Admits runs, in the order they come, as far as the free memory holds their limits. A run that is
 * larger than all of it, or that must be timed with nothing else running, is admitted alone.
 */
#pragma once

#include <glib.h>

#define MEMORY_QUOTA_ALONE G_MAXUINT64

typedef struct {
    GMutex lock;
    GCond changed;
    guint64 capacity_kib;
    guint64 used_kib;
    guint64 tickets_taken;
    guint64 tickets_admitted;
} MemoryQuota;

void memory_quota_init(MemoryQuota *quota, guint64 capacity_kib);
void memory_quota_clear(MemoryQuota *quota);

/* Waits until there is enough. Release the same `memory_kib` afterwards. */
void memory_quota_reserve(MemoryQuota *quota, guint64 memory_kib);
void memory_quota_release(MemoryQuota *quota, guint64 memory_kib);
