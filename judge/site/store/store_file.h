/* The database's file: making it, checking it, and bringing it to the current format. */
#pragma once

#include "base/error.h"

#include <sqlite3.h>

/*
 * Makes or migrates the file, and returns a connection that may write. Fails with
 * JUDGE_ERROR_INPUT, changing nothing, if it is damaged, is not ours, or is from a newer judge.
 */
sqlite3 *store_file_open(const char *path, GError **error);

/* Another connection to a file that is open. */
sqlite3 *store_file_connect(const char *path, GError **error);

/* Runs statements that take no values. */
bool store_file_run(sqlite3 *database, const char *script, GError **error);

/* Sets `error` to the connection's last failure, as JUDGE_ERROR_SYSTEM, and returns false. */
bool store_file_fail(sqlite3 *database, GError **error);
