/*
 * The site's database: thin glue over SQLite, for any number of threads. Readers never wait for a
 * writer. Writers take turns, and a change is on the disk when its call or its transaction ends.
 *
 * `types` has a letter for each value of a statement: i for a gint64, d for an int or a bool, f for
 * a double (NULL unless it is finite), s for a text or NULL, b for a GBytes. A statement is kept
 * prepared, so its text must not have values in it. Failures are JUDGE_ERROR_SYSTEM.
 *
 * While a thread has rows open, all that it reads is as of the moment when it opened them. So free
 * rows before waiting for anything, and before reading back a change.
 */
#pragma once

#include "base/error.h"

#include <jansson.h>

typedef struct Store Store;
typedef struct StoreRows StoreRows;

/* As store_file_open. Also fails with JUDGE_ERROR_INPUT if another judge is serving `folder`. */
Store *store_open(const char *folder, const char *name, GError **error);
void store_free(Store *store);

bool store_change(Store *store, GError **error, const char *sql, const char *types, ...);

/* The id of the new row, or 0 on failure. */
gint64 store_insert(Store *store, GError **error, const char *sql, const char *types, ...);

/*
 * A transaction, in which this thread alone writes, and reads what it has written. The second call
 * must follow a first that succeeded. It commits if `succeeded`, and returns whether all is well. A
 * transaction within another is part of that one, which must then fail if it does.
 */
bool store_begin(Store *store, GError **error);
bool store_end(Store *store, bool succeeded, GError **error);

/* Calls `function` once the thread's transaction is committed, or now. Frees `data` with g_free. */
void store_after_commit(Store *store, void (*function)(void *data), void *data);

StoreRows *store_select(Store *store, GError **error, const char *sql, const char *types, ...);
void store_rows_free(StoreRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoreRows, store_rows_free)

/* False for NULL, after the last row, and on failure, which alone sets `error`. */
bool store_next(StoreRows *rows, GError **error);

gint64 store_integer(StoreRows *rows, int column);
double store_real(StoreRows *rows, int column);
bool store_is_null(StoreRows *rows, int column);
const char *store_text(StoreRows *rows, int column); /* until the next row; may be NULL */
GBytes *store_bytes(StoreRows *rows, int column);
json_t *store_json(StoreRows *rows, int column); /* parsed; JSON's null if it is none */

/* The first column of the first row, 0 if there is none, and -1 on failure. */
gint64 store_select_number(Store *store, GError **error, const char *sql, const char *types, ...);

/* An object for each row, by the columns' names. Those named is_… or has_… are booleans. */
json_t *store_select_json(Store *store, GError **error, const char *sql, const char *types, ...);
