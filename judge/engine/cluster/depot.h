/* The lots that a worker has, in its cache. Each is fetched once, and checked when asked for. */
#pragma once

#include "engine/cluster/lot.h"

/* Where missing chunks come from. `afresh` asks for the client's own copy, and not a stored one. */
typedef struct {
    GBytes *(*fetch)(const char *lot, guint64 chunk, bool afresh, void *context, GError **error);
    void *context;
} Supplier;

/* The path of the lot's file. */
char *depot_file(const Supplier *supplier, const char *lot, GError **error);

GBytes *depot_bytes(const Supplier *supplier, const char *lot, GError **error);
