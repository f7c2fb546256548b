#include "site/store/store.h"

#include "base/file.h"
#include "base/json.h"
#include "site/store/store_file.h"

#include <fcntl.h>
#include <math.h>
#include <sys/file.h>

/* Each has a cache of 2 MiB. */
enum { MAX_READERS = 16 };

typedef struct {
    sqlite3 *database;
    GHashTable *statements; /* by their text: those that are prepared and not in use */
} StoreConnection;

typedef struct {
    void (*function)(void *data);
    void *data;
} AfterCommit;

struct Store {
    char *path;
    int folder_fd; /* locked for as long as the server runs */

    GMutex readers_lock;
    GCond reader_is_free;
    GPtrArray *free_readers;
    unsigned reader_count;

    GMutex writer_lock; /* held for a whole transaction */
    StoreConnection *writer;
    GArray *after_commit;
};

struct StoreRows {
    Store *store;
    StoreConnection *connection;
    sqlite3_stmt *statement;
};

/* A process has one store. */
static _Thread_local struct {
    unsigned transaction_depth;
    StoreConnection *reader;
    unsigned reader_uses;
} own;

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static StoreConnection *connection_new(sqlite3 *database)
{
    if (!database) {
        return NULL;
    }
    StoreConnection *connection = g_new(StoreConnection, 1);
    connection->database = database;
    connection->statements = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, finalize);
    return connection;
}

static void connection_free(void *data)
{
    StoreConnection *connection = data;
    g_hash_table_unref(connection->statements);
    sqlite3_close(connection->database);
    g_free(connection);
}

Store *store_open(const char *folder, const char *name, GError **error)
{
    auto_fd folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder_fd >= 0 && flock(folder_fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
        error_input(error, "%s: another judge is serving this folder", folder);
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    StoreConnection *writer = connection_new(store_file_open(path, error));
    if (!writer) {
        return NULL;
    }
    Store *store = g_new(Store, 1);
    *store = (Store){
        .path = g_steal_pointer(&path),
        .folder_fd = g_steal_fd(&folder_fd),
        .free_readers = g_ptr_array_new_with_free_func(connection_free),
        .writer = writer,
        .after_commit = g_array_new(FALSE, FALSE, sizeof(AfterCommit)),
    };
    g_mutex_init(&store->readers_lock);
    g_cond_init(&store->reader_is_free);
    g_mutex_init(&store->writer_lock);
    return store;
}

void store_free(Store *store)
{
    g_ptr_array_unref(store->free_readers);
    connection_free(store->writer);
    g_array_unref(store->after_commit);
    g_mutex_clear(&store->readers_lock);
    g_cond_clear(&store->reader_is_free);
    g_mutex_clear(&store->writer_lock);
    file_close(&store->folder_fd);
    g_free(store->path);
    g_free(store);
}

static StoreConnection *wait_for_reader(Store *store, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&store->readers_lock);
    GPtrArray *free_readers = store->free_readers;
    while (free_readers->len == 0 && store->reader_count == MAX_READERS) {
        g_cond_wait(&store->reader_is_free, &store->readers_lock);
    }
    if (free_readers->len > 0) {
        return g_ptr_array_steal_index(free_readers, free_readers->len - 1);
    }
    StoreConnection *reader = connection_new(store_file_connect(store->path, error));
    store->reader_count += reader != NULL;
    return reader;
}

/* All the rows that a thread has open share one connection, so it never waits while it has one. */
static StoreConnection *take_connection(Store *store, GError **error)
{
    if (own.transaction_depth > 0) {
        return store->writer;
    }
    if (!own.reader) {
        own.reader = wait_for_reader(store, error);
    }
    own.reader_uses += own.reader != NULL;
    return own.reader;
}

static void give_back_connection(Store *store, const StoreConnection *connection)
{
    if (connection == store->writer || --own.reader_uses > 0) {
        return;
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&store->readers_lock);
    g_ptr_array_add(store->free_readers, g_steal_pointer(&own.reader));
    g_cond_signal(&store->reader_is_free);
}

void store_rows_free(StoreRows *rows)
{
    if (rows->statement) {
        sqlite3_reset(rows->statement);
        sqlite3_clear_bindings(rows->statement);
        g_hash_table_replace(rows->connection->statements, (char *)sqlite3_sql(rows->statement),
                             rows->statement);
    }
    give_back_connection(rows->store, rows->connection);
    g_free(rows);
}

static int bind_next(sqlite3_stmt *statement, int place, char type, va_list *values)
{
    if (type == 'i') {
        return sqlite3_bind_int64(statement, place, va_arg(*values, gint64));
    }
    if (type == 'd') {
        return sqlite3_bind_int(statement, place, va_arg(*values, int));
    }
    if (type == 'f') {
        double number = va_arg(*values, double);
        return isfinite(number) ? sqlite3_bind_double(statement, place, number) : SQLITE_OK;
    }
    if (type == 's') {
        const char *text = va_arg(*values, const char *);
        return sqlite3_bind_text(statement, place, text, -1, SQLITE_STATIC);
    }
    size_t size = 0;
    const void *data = g_bytes_get_data(va_arg(*values, GBytes *), &size);
    return sqlite3_bind_blob64(statement, place, data ?: "", size, SQLITE_STATIC);
}

static StoreRows *prepare(Store *store, const char *sql, const char *types, va_list *values,
                          GError **error)
{
    StoreConnection *connection = take_connection(store, error);
    if (!connection) {
        return NULL;
    }
    g_autoptr(StoreRows) rows = g_new0(StoreRows, 1);
    *rows = (StoreRows){store, connection, NULL};
    int code = SQLITE_OK;
    if (!g_hash_table_steal_extended(connection->statements, sql, NULL,
                                     (void **)&rows->statement)) {
        code = sqlite3_prepare_v2(connection->database, sql, -1, &rows->statement, NULL);
    }
    for (int index = 0; types[index] && code == SQLITE_OK; index++) {
        code = bind_next(rows->statement, index + 1, types[index], values);
    }
    if (code != SQLITE_OK) {
        store_file_fail(connection->database, error);
        return NULL;
    }
    return g_steal_pointer(&rows);
}

bool store_begin(Store *store, GError **error)
{
    if (own.transaction_depth == 0) {
        g_mutex_lock(&store->writer_lock);
        if (!store_file_run(store->writer->database, "BEGIN IMMEDIATE", error)) {
            g_mutex_unlock(&store->writer_lock);
            return false;
        }
    }
    own.transaction_depth++;
    return true;
}

/* The calls are made before the next writer's turn, and so in the order of the commits. */
bool store_end(Store *store, bool succeeded, GError **error)
{
    if (--own.transaction_depth > 0) {
        return succeeded;
    }
    sqlite3 *database = store->writer->database;
    bool is_committed = succeeded && store_file_run(database, "COMMIT", error);
    if (!sqlite3_get_autocommit(database)) {
        store_file_run(database, "ROLLBACK", NULL);
    }
    for (size_t index = 0; index < store->after_commit->len; index++) {
        AfterCommit call = g_array_index(store->after_commit, AfterCommit, index);
        if (is_committed) {
            call.function(call.data);
        }
        g_free(call.data);
    }
    g_array_set_size(store->after_commit, 0);
    g_mutex_unlock(&store->writer_lock);
    return is_committed;
}

void store_after_commit(Store *store, void (*function)(void *data), void *data)
{
    if (own.transaction_depth == 0) {
        function(data);
        g_free(data);
        return;
    }
    AfterCommit call = {function, data};
    g_array_append_val(store->after_commit, call);
}

static bool run_to_end(Store *store, const char *sql, const char *types, va_list *values,
                       GError **error)
{
    g_autoptr(StoreRows) rows = prepare(store, sql, types, values, error);
    if (!rows) {
        return false;
    }
    if (sqlite3_step(rows->statement) != SQLITE_DONE) {
        return store_file_fail(rows->connection->database, error);
    }
    return true;
}

/* Sets `*id` to that of the last row that was inserted. */
static bool write_rows(Store *store, const char *sql, const char *types, va_list *values,
                       gint64 *id, GError **error)
{
    if (!store_begin(store, error)) {
        return false;
    }
    bool is_done = run_to_end(store, sql, types, values, error);
    *id = sqlite3_last_insert_rowid(store->writer->database);
    return store_end(store, is_done, error);
}

bool store_change(Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    gint64 id = 0;
    bool is_done = write_rows(store, sql, types, &values, &id, error);
    va_end(values);
    return is_done;
}

gint64 store_insert(Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    gint64 id = 0;
    bool is_done = write_rows(store, sql, types, &values, &id, error);
    va_end(values);
    return is_done ? id : 0;
}

StoreRows *store_select(Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    StoreRows *rows = prepare(store, sql, types, &values, error);
    va_end(values);
    return rows;
}

bool store_next(StoreRows *rows, GError **error)
{
    if (!rows) {
        return false;
    }
    int code = sqlite3_step(rows->statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        return store_file_fail(rows->connection->database, error);
    }
    return code == SQLITE_ROW;
}

gint64 store_integer(StoreRows *rows, int column)
{
    return sqlite3_column_int64(rows->statement, column);
}

double store_real(StoreRows *rows, int column)
{
    return sqlite3_column_double(rows->statement, column);
}

bool store_is_null(StoreRows *rows, int column)
{
    return sqlite3_column_type(rows->statement, column) == SQLITE_NULL;
}

const char *store_text(StoreRows *rows, int column)
{
    return (const char *)sqlite3_column_text(rows->statement, column);
}

GBytes *store_bytes(StoreRows *rows, int column)
{
    const void *data = sqlite3_column_blob(rows->statement, column);
    return g_bytes_new(data, sqlite3_column_bytes(rows->statement, column));
}

json_t *store_json(StoreRows *rows, int column)
{
    return json_loads(store_text(rows, column) ?: "", JSON_ALLOW_NUL, NULL) ?: json_null();
}

gint64 store_select_number(Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    g_autoptr(StoreRows) rows = prepare(store, sql, types, &values, error);
    va_end(values);
    if (!rows) {
        return -1;
    }
    int code = sqlite3_step(rows->statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        store_file_fail(rows->connection->database, error);
        return -1;
    }
    return code == SQLITE_ROW ? store_integer(rows, 0) : 0;
}

static json_t *view_value(StoreRows *rows, int column, const char *name)
{
    if (g_str_has_prefix(name, "is_") || g_str_has_prefix(name, "has_")) {
        return json_boolean(store_integer(rows, column));
    }
    switch (sqlite3_column_type(rows->statement, column)) {
    case SQLITE_NULL:
        return json_null();
    case SQLITE_INTEGER:
        return json_integer(store_integer(rows, column));
    case SQLITE_FLOAT:
        return json_from_number(store_real(rows, column));
    default:
        return json_from_text(store_text(rows, column));
    }
}

json_t *store_select_json(Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    g_autoptr(GError) failure = NULL;
    g_autoptr(StoreRows) rows = prepare(store, sql, types, &values, &failure);
    va_end(values);
    json_auto_t *list = json_array();
    while (store_next(rows, &failure)) {
        json_t *object = json_object();
        for (int column = 0; column < sqlite3_column_count(rows->statement); column++) {
            const char *name = sqlite3_column_name(rows->statement, column);
            json_object_set_new(object, name, view_value(rows, column, name));
        }
        json_array_append_new(list, object);
    }
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return json_incref(list);
}
