/*
 * contest.db: thin glue over SQLite. A change is on the disk when its call returns. The caller
 * keeps threads apart. `types` has a letter for each ? of the statement: i for a gint64, f for a
 * double, s for a text or NULL, b for a GBytes. Failures are JUDGE_ERROR_SYSTEM.
 */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <sqlite3.h>

/* An id is an index into a list in memory, so a gap in the ids would mix up teams' work. */
#define ROWS_WERE_DELETED "contest.db: rows were deleted from it; restore a copy"

typedef struct Store Store;
typedef sqlite3_stmt StoreRows;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoreRows, sqlite3_finalize)

/*
 * Makes or migrates the file. Fails with JUDGE_ERROR_INPUT, changing nothing, if it is in use, is
 * damaged, is not ours, or is from a newer judge.
 */
Store *store_open(const char *folder, GError **error);
void store_free(Store *store);

bool store_change(Store *store, GError **error, const char *sql, const char *types, ...);

/* A transaction. The second commits it if `succeeded`, and returns whether it was committed. */
bool store_begin(Store *store, GError **error);
bool store_end(Store *store, bool succeeded, GError **error);

StoreRows *store_select(Store *store, GError **error, const char *sql, const char *types, ...);

/* False for NULL, after the last row, and on failure, which alone sets `error`. */
bool store_next(StoreRows *rows, GError **error);

/* The first is borrowed until the next row, and may be NULL. The second is a new reference. */
const char *store_text(StoreRows *rows, int column);
json_t *store_json(StoreRows *rows, int column);
