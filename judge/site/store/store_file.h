/* The database's file: making it, checking it, and bringing it to the current format. */
#pragma once

#include "base/error.h"

#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/*
 * Makes or migrates the file, and returns a connection that may write. Fails with
 * JUDGE_ERROR_INPUT, changing nothing, if it is damaged, is not ours, or is from a newer judge.
 */
sqlite3 *store_file_open(const char *path, GError **error);

/* Another connection to a file that is open. */
sqlite3 *store_file_connect(const char *path, GError **error);

/*
 * Copies the file at `path`, which a server may be using, as it is at one moment and in the format
 * that it has. Fails with JUDGE_ERROR_INPUT if it is damaged, is not ours, or is from a newer
 * judge.
 */
bool store_file_copy(const char *path, const char *copy_path, GError **error);

/* Whether the file is in the current format. */
bool store_file_is_current(sqlite3 *database);

/* Runs statements that take no values. */
bool store_file_run(sqlite3 *database, const char *script, GError **error);

/* Sets `error` to the connection's last failure, as JUDGE_ERROR_SYSTEM, and returns false. */
bool store_file_fail(sqlite3 *database, GError **error);
