/* Sorting is most of the work of comparing a class, and qsort takes several times as long. */
#pragma once

#include <glib.h>

static inline guint64 radix_sort_entry(guint32 key, guint32 value)
{
    return (guint64)key << 32 | value;
}

/* Sorts an array of such entries by their keys, and keeps the order of those that tie. */
void radix_sort(GArray *entries);
