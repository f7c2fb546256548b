#include "site/store/store_file.h"

#include "base/file.h"
#include "site/store/text_key.h"

#include <fcntl.h>

FILE_EMBED(SCHEMA_1, "judge/site/store/schema-1.sql");
FILE_EMBED(SCHEMA_2, "judge/site/store/schema-2.sql");
FILE_EMBED(SCHEMA_3, "judge/site/store/schema-3.sql");

/*
 * The file's user_version counts the scripts that have run on it. A released script never changes:
 * a new format adds one here, and a fixture in that format beside tests/fixtures/contest-1.
 */
static const char *const MIGRATIONS[] = {SCHEMA_1, SCHEMA_2, SCHEMA_3};

enum {
    APPLICATION_ID = 0x4a554447,
    BUSY_MS = 2000,
    /* A larger file is read through only before a migration, since that takes seconds. */
    ALWAYS_CHECKED_BYTES = 64 * 1024 * 1024,
};

bool store_file_fail(sqlite3 *database, GError **error)
{
    int code = sqlite3_errcode(database);
    const char *advice = "";
    if (code == SQLITE_FULL || code == SQLITE_IOERR) {
        advice = "; nothing was saved. The host must make room on the disk";
    }
    g_autofree char *name = g_path_get_basename(sqlite3_db_filename(database, "main") ?: "");
    return error_system(error, "%s: %s%s", name, sqlite3_errmsg(database), advice);
}

bool store_file_run(sqlite3 *database, const char *script, GError **error)
{
    if (sqlite3_exec(database, script, NULL, NULL, NULL) == SQLITE_OK) {
        return true;
    }
    return store_file_fail(database, error);
}

/* `options` are those of an SQLite URI. */
static sqlite3 *open_database(const char *path, const char *options, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *escaped = g_uri_escape_string(absolute, "/", FALSE);
    g_autofree char *uri = g_strconcat("file://", escaped, "?", options, NULL);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    g_autoptr(sqlite3) database = NULL;
    if (sqlite3_open_v2(uri, &database, flags, NULL) != SQLITE_OK) {
        error_system(error, "%s: %s", path, sqlite3_errmsg(database));
        return NULL;
    }
    return g_steal_pointer(&database);
}

static void call_text_key(sqlite3_context *call, int count G_GNUC_UNUSED, sqlite3_value **values)
{
    const char *text = (const char *)sqlite3_value_text(values[0]);
    sqlite3_result_text(call, text ? text_key(text) : NULL, -1, g_free);
}

sqlite3 *store_file_connect(const char *path, GError **error)
{
    sqlite3 *database = open_database(path, "", error);
    if (database) {
        sqlite3_busy_timeout(database, BUSY_MS);
        sqlite3_create_function(database, "text_key", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                                call_text_key, NULL, NULL);
    }
    return database;
}

/* NULL unless the query gives a row. */
static sqlite3_stmt *read_row(sqlite3 *database, const char *sql)
{
    g_autoptr(sqlite3_stmt) row = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &row, NULL) != SQLITE_OK) {
        return NULL;
    }
    return sqlite3_step(row) == SQLITE_ROW ? g_steal_pointer(&row) : NULL;
}

static bool read_version(sqlite3 *database, const char *path, size_t *version, GError **error)
{
    g_autoptr(sqlite3_stmt) row =
        read_row(database, "SELECT user_version, application_id,"
                           " (SELECT count(*) FROM sqlite_schema)"
                           " FROM pragma_user_version, pragma_application_id");
    if (!row) {
        return error_input(error, "%s: %s; restore a copy, or move it away to begin anew", path,
                           sqlite3_errmsg(database));
    }
    int stored_version = sqlite3_column_int(row, 0);
    int application = sqlite3_column_int(row, 1);
    bool is_blank = stored_version == 0 && application == 0 && sqlite3_column_int(row, 2) == 0;
    if (!is_blank && (application != APPLICATION_ID || stored_version < 1)) {
        return error_input(error, "%s: is not a contest's database; move it away", path);
    }
    *version = stored_version;
    if (*version <= G_N_ELEMENTS(MIGRATIONS)) {
        return true;
    }
    return error_input(error,
                       "%s: was written by a newer judge, in format %zu, and this one reads up to "
                       "format %zu; use the newer one",
                       path, *version, G_N_ELEMENTS(MIGRATIONS));
}

static bool check_intact(sqlite3 *database, const char *path, size_t version, GError **error)
{
    struct stat status = {0};
    stat(path, &status);
    if (version == G_N_ELEMENTS(MIGRATIONS) && status.st_size > ALWAYS_CHECKED_BYTES) {
        return true;
    }
    g_autoptr(sqlite3_stmt) row = read_row(database, "PRAGMA quick_check(1)");
    if (row && g_strcmp0((const char *)sqlite3_column_text(row, 0), "ok") == 0) {
        return true;
    }
    return error_input(error, "%s: is damaged; restore a copy, or move it away to begin anew",
                       path);
}

/*
 * Checks the file without writing to it or beside it. An ordinary connection would fold in the log
 * that a crash left, and a read-only one would leave a -wal and a -shm file behind. But a log must
 * be read, as it may hold a newer version. Exclusive mode keeps its index in memory, and needs the
 * VFS without locks to work on a file that is open only for reading.
 */
static bool check_read_only(const char *path, size_t *version, GError **error)
{
    g_autofree char *real_path = realpath(path, NULL);
    g_autofree char *log_path = g_strconcat(real_path ?: path, "-wal", NULL);
    const char *options = file_is_regular(log_path) ? "mode=ro&vfs=unix-none" : "immutable=1";
    g_autoptr(sqlite3) reader = open_database(path, options, error);
    if (!reader) {
        return false;
    }
    sqlite3_db_config(reader, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return store_file_run(reader, "PRAGMA locking_mode = EXCLUSIVE", error) &&
           read_version(reader, path, version, error) &&
           check_intact(reader, path, *version, error);
}

/* All the steps are one transaction, which closing the connection undoes if a step fails. */
static bool migrate(sqlite3 *database, size_t version, GError **error)
{
    if (!store_file_run(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", error)) {
        return false;
    }
    if (version == G_N_ELEMENTS(MIGRATIONS)) {
        return true;
    }
    g_autoptr(GString) script = g_string_new("BEGIN IMMEDIATE;\n");
    for (; version < G_N_ELEMENTS(MIGRATIONS); version++) {
        g_string_append(script, MIGRATIONS[version]);
    }
    g_string_append_printf(script, "PRAGMA application_id = %d; PRAGMA user_version = %zu; COMMIT",
                           APPLICATION_ID, version);
    return store_file_run(database, script->str, error);
}

/* The file is made here so that only its owner can read it. SQLite gives its log the same mode. */
static bool create(const char *path, GError **error)
{
    auto_fd fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be written", path);
    }
    return true;
}

sqlite3 *store_file_open(const char *path, GError **error)
{
    size_t version = 0;
    if (!create(path, error) || !check_read_only(path, &version, error)) {
        return NULL;
    }
    g_autoptr(sqlite3) database = store_file_connect(path, error);
    if (!database || !migrate(database, version, error)) {
        return NULL;
    }
    return g_steal_pointer(&database);
}

bool store_file_copy(const char *path, const char *copy_path, GError **error)
{
    size_t version = 0;
    g_autoptr(sqlite3) database = store_file_connect(path, error);
    if (!database || !read_version(database, path, &version, error) || !create(copy_path, error)) {
        return false;
    }
    g_autofree char *absolute = g_canonicalize_filename(copy_path, NULL);
    char *statement = sqlite3_mprintf("VACUUM INTO %Q", absolute);
    int code = sqlite3_exec(database, statement, NULL, NULL, NULL);
    sqlite3_free(statement);
    if (code == SQLITE_CORRUPT) {
        return error_input(error, "%s: is damaged; restore a backup", path);
    }
    return code == SQLITE_OK || store_file_fail(database, error);
}

bool store_file_is_current(sqlite3 *database)
{
    size_t version = 0;
    return read_version(database, "", &version, NULL) && version == G_N_ELEMENTS(MIGRATIONS);
}
