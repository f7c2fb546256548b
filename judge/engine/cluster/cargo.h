/* The lots that a client has named, and so must supply if a worker asks. Nothing is sent unasked.
 */
#pragma once

#include "engine/cluster/lot.h"

/* Shared by reference; not changed once shared. */
typedef GHashTable Cargo;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cargo, g_hash_table_unref)

Cargo *cargo_new(void);

/* Each returns the lot's name, which the cargo owns. A file fails with JUDGE_ERROR_INPUT. */
const char *cargo_add_bytes(Cargo *cargo, GBytes *content);
const char *cargo_add_file(Cargo *cargo, const char *path, GError **error);

bool cargo_holds(Cargo *cargo, const char *lot);

/* One chunk of a lot that it holds. */
GBytes *cargo_read(Cargo *cargo, const char *lot, guint64 chunk, GError **error);
