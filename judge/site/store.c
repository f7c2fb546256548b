#include "site/store.h"

#include "base/file.h"

#include <fcntl.h>
#include <sys/file.h>

#define STORE_FILE "contest.db"

FILE_EMBED(SCHEMA_1, "judge/site/schema-1.sql");

/*
 * The file's user_version counts the scripts that have run on it. A released script never changes:
 * a new format adds one here, and a contest in that format beside tests/fixtures/contest-1.
 */
static const char *const MIGRATIONS[] = {SCHEMA_1};

enum { APPLICATION_ID = 0x4a554447, BUSY_MS = 2000 };

struct Store {
    sqlite3 *database;
    int folder_fd; /* locked for as long as the server runs */
};

static Store *store_new(void)
{
    Store *store = g_new0(Store, 1);
    store->folder_fd = -1;
    return store;
}

void store_free(Store *store)
{
    sqlite3_close(store->database);
    file_close(&store->folder_fd);
    g_free(store);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

static bool fail(sqlite3 *database, GError **error)
{
    int code = sqlite3_errcode(database);
    const char *advice = "";
    if (code == SQLITE_FULL || code == SQLITE_IOERR) {
        advice = "; nothing was saved. The host must make room on the disk";
    }
    return error_system(error, STORE_FILE ": %s%s", sqlite3_errmsg(database), advice);
}

static int bind_next(StoreRows *rows, int place, char type, va_list *values)
{
    if (type == 'i') {
        return sqlite3_bind_int64(rows, place, va_arg(*values, gint64));
    }
    if (type == 'f') {
        return sqlite3_bind_double(rows, place, va_arg(*values, double));
    }
    if (type == 's') {
        return sqlite3_bind_text(rows, place, va_arg(*values, const char *), -1, SQLITE_STATIC);
    }
    size_t size = 0;
    const void *data = g_bytes_get_data(va_arg(*values, GBytes *), &size);
    return sqlite3_bind_blob64(rows, place, data ?: "", size, SQLITE_STATIC);
}

static StoreRows *prepare(Store *store, const char *sql, const char *types, va_list *values,
                          GError **error)
{
    g_autoptr(StoreRows) rows = NULL;
    int code = sqlite3_prepare_v2(store->database, sql, -1, &rows, NULL);
    for (int index = 0; types[index] && code == SQLITE_OK; index++) {
        code = bind_next(rows, index + 1, types[index], values);
    }
    if (code != SQLITE_OK) {
        fail(store->database, error);
        return NULL;
    }
    return g_steal_pointer(&rows);
}

StoreRows *store_select(Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    StoreRows *rows = prepare(store, sql, types, &values, error);
    va_end(values);
    return rows;
}

bool store_change(Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    g_autoptr(StoreRows) rows = prepare(store, sql, types, &values, error);
    va_end(values);
    if (!rows) {
        return false;
    }
    if (sqlite3_step(rows) != SQLITE_DONE) {
        return fail(store->database, error);
    }
    return true;
}

bool store_next(StoreRows *rows, GError **error)
{
    if (!rows) {
        return false;
    }
    int code = sqlite3_step(rows);
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        return fail(sqlite3_db_handle(rows), error);
    }
    return code == SQLITE_ROW;
}

static bool run_script(Store *store, const char *script, GError **error)
{
    if (sqlite3_exec(store->database, script, NULL, NULL, NULL) == SQLITE_OK) {
        return true;
    }
    return fail(store->database, error);
}

bool store_begin(Store *store, GError **error)
{
    return run_script(store, "BEGIN IMMEDIATE", error);
}

bool store_end(Store *store, bool succeeded, GError **error)
{
    succeeded = succeeded && run_script(store, "COMMIT", error);
    if (!sqlite3_get_autocommit(store->database)) {
        run_script(store, "ROLLBACK", NULL);
    }
    return succeeded;
}

const char *store_text(StoreRows *rows, int column)
{
    return (const char *)sqlite3_column_text(rows, column);
}

json_t *store_json(StoreRows *rows, int column)
{
    return json_loads(store_text(rows, column) ?: "", JSON_ALLOW_NUL, NULL) ?: json_null();
}

static bool read_version(Store *store, const char *path, size_t *version, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(store, NULL,
                     "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
                     " FROM pragma_user_version, pragma_application_id",
                     "");
    if (!store_next(rows, NULL)) {
        return error_input(error, "%s: %s; restore a copy, or move it away to begin anew", path,
                           sqlite3_errmsg(store->database));
    }
    int stored_version = sqlite3_column_int(rows, 0);
    int application = sqlite3_column_int(rows, 1);
    bool is_blank = stored_version == 0 && application == 0 && sqlite3_column_int(rows, 2) == 0;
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

static bool check_intact(Store *store, const char *path, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(store, NULL, "PRAGMA quick_check(1)", "");
    if (store_next(rows, NULL) && g_strcmp0(store_text(rows, 0), "ok") == 0) {
        return true;
    }
    return error_input(error, "%s: is damaged; restore a copy, or move it away to begin anew",
                       path);
}

/* `options` are those of an SQLite URI. */
static bool open_database(Store *store, const char *path, const char *options, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *escaped = g_uri_escape_string(absolute, "/", FALSE);
    g_autofree char *uri = g_strconcat("file://", escaped, "?", options, NULL);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI;
    if (sqlite3_open_v2(uri, &store->database, flags, NULL) == SQLITE_OK) {
        return true;
    }
    return fail(store->database, error);
}

/*
 * Checks the file without writing to it or beside it. An ordinary connection would fold in the log
 * that a crash left, and a read-only one would leave a -wal and a -shm file behind. But a log must
 * be read, as it may hold a newer version. Exclusive mode keeps its index in memory, and needs the
 * VFS without locks to work on a file that is open only for reading.
 */
static bool check_read_only(const char *path, size_t *version, GError **error)
{
    g_autoptr(Store) reader = store_new();
    g_autofree char *real_path = realpath(path, NULL);
    g_autofree char *log_path = g_strconcat(real_path ?: path, "-wal", NULL);
    const char *options = file_is_regular(log_path) ? "mode=ro&vfs=unix-none" : "immutable=1";
    if (!open_database(reader, path, options, error)) {
        return false;
    }
    sqlite3_db_config(reader->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return run_script(reader, "PRAGMA locking_mode = EXCLUSIVE", error) &&
           read_version(reader, path, version, error) && check_intact(reader, path, error);
}

static bool migrate(Store *store, size_t version, GError **error)
{
    bool done = run_script(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", error);
    for (; done && version < G_N_ELEMENTS(MIGRATIONS); version++) {
        g_autofree char *stored_version = g_strdup_printf(
            "PRAGMA application_id = %d; PRAGMA user_version = %zu", APPLICATION_ID, version + 1);
        done = store_begin(store, error) && run_script(store, MIGRATIONS[version], error) &&
               run_script(store, stored_version, error);
        done = store_end(store, done, error);
    }
    return done;
}

/* The file is made here so that only its owner can read it. SQLite gives its log the same mode. */
static bool lock_and_create(Store *store, const char *folder, const char *path, GError **error)
{
    store->folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store->folder_fd >= 0 && flock(store->folder_fd, LOCK_EX | LOCK_NB) < 0 &&
        errno == EWOULDBLOCK) {
        return error_input(error, "%s: another judge is serving this contest", folder);
    }
    auto_fd fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0) {
        return true;
    }
    return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be written", path);
}

Store *store_open(const char *folder, GError **error)
{
    g_autoptr(Store) store = store_new();
    g_autofree char *path = g_build_filename(folder, STORE_FILE, NULL);
    size_t version = 0;
    if (!lock_and_create(store, folder, path, error) || !check_read_only(path, &version, error) ||
        !open_database(store, path, "", error)) {
        return NULL;
    }
    sqlite3_busy_timeout(store->database, BUSY_MS);
    return migrate(store, version, error) ? g_steal_pointer(&store) : NULL;
}
