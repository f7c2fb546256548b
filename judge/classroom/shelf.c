#include "classroom/shelf.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define STATE ".judge"
#define VERSION_FILE STATE "/version"
#define LIST_FILE STATE "/files"
#define RECORDS STATE "/records"
#define DRAFTS STATE "/drafts"

enum { FORMAT_VERSION = 1 };

struct Shelf {
    char *folder;
    int lock_fd;
    int list_fd;
    gint drafts;
    GMutex lock;
    GHashTable *owned; /* the names that the judge has ever written */
    GHashTable *used;  /* those of this run, and of its records */
};

char *shelf_path(const Shelf *shelf, const char *name)
{
    return g_build_filename(shelf->folder, name, NULL);
}

static char *read_text(const Shelf *shelf, const char *name)
{
    g_autofree char *path = shelf_path(shelf, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static bool check_folder(const Shelf *shelf, const char *const *names, GError **error)
{
    g_autofree char *version = read_text(shelf, VERSION_FILE);
    if (g_ascii_strtoull(version, NULL, 10) > FORMAT_VERSION) {
        return error_input(error,
                           "%s: was written by a newer judge; use that one, or another folder",
                           shelf->folder);
    }
    for (const char *const *name = names; *name && !*version; name++) {
        g_autofree char *path = shelf_path(shelf, *name);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return error_input(error,
                               "%s: is not the judge's, and would be replaced; move it, or "
                               "choose another --out",
                               path);
        }
    }
    return true;
}

static bool replace(Shelf *shelf, const char *name, GBytes *content, GError **error)
{
    g_autofree char *draft = shelf_draft(shelf);
    g_autofree char *path = shelf_path(shelf, name);
    auto_fd fd = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return (fd >= 0 &&
            file_write_all(fd, g_bytes_get_data(content, NULL), g_bytes_get_size(content)) &&
            close(g_steal_fd(&fd)) == 0 && rename(draft, path) == 0) ||
           error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
}

static bool open_state(Shelf *shelf, GError **error)
{
    g_autofree char *records = shelf_path(shelf, RECORDS);
    g_autofree char *drafts = shelf_path(shelf, DRAFTS);
    g_autofree char *list_path = shelf_path(shelf, LIST_FILE);
    shelf->lock_fd =
        g_mkdir_with_parents(records, 0777) < 0 ? -1 : open(records, O_RDONLY | O_CLOEXEC);
    if (shelf->lock_fd >= 0 && flock(shelf->lock_fd, LOCK_EX | LOCK_NB) < 0 &&
        errno == EWOULDBLOCK) {
        return error_input(error, "%s: another judge is grading into it", shelf->folder);
    }
    file_remove_tree(drafts);
    shelf->list_fd = open(list_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (shelf->lock_fd < 0 || shelf->list_fd < 0 || mkdir(drafts, 0777) < 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be written", shelf->folder);
    }
    g_autofree char *list = read_text(shelf, LIST_FILE);
    g_auto(GStrv) names = g_strsplit(list, "\n", -1);
    for (char **name = names; *name; name++) {
        if (g_regex_match_simple("\\A(\\w+/)?\\w[\\w.-]*\\z", *name, G_REGEX_RAW, 0)) {
            g_hash_table_add(shelf->owned, g_strdup(*name));
        }
    }
    char *version = g_strdup_printf("%d\n", FORMAT_VERSION);
    g_autoptr(GBytes) content = g_bytes_new_take(version, strlen(version));
    return replace(shelf, VERSION_FILE, content, error);
}

Shelf *shelf_open(const char *folder, const char *const *names, GError **error)
{
    g_autoptr(Shelf) shelf = g_new(Shelf, 1);
    *shelf = (Shelf){g_strdup(folder), -1, -1,
                     .owned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_mutex_init(&shelf->lock);
    return check_folder(shelf, names, error) && open_state(shelf, error) ? g_steal_pointer(&shelf)
                                                                         : NULL;
}

void shelf_free(Shelf *shelf)
{
    file_close(&shelf->list_fd);
    file_close(&shelf->lock_fd);
    g_hash_table_unref(shelf->owned);
    g_hash_table_unref(shelf->used);
    g_mutex_clear(&shelf->lock);
    g_free(shelf->folder);
    g_free(shelf);
}

char *shelf_draft(Shelf *shelf)
{
    return g_strdup_printf("%s/" DRAFTS "/%d", shelf->folder, g_atomic_int_add(&shelf->drafts, 1));
}

/* A name is listed before its file appears, so that an interruption leaves no orphan. */
static bool claim(Shelf *shelf, const char *name, GError **error)
{
    g_autofree char *path = shelf_path(shelf, name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *line = g_strconcat(name, "\n", NULL);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&shelf->lock);
    g_hash_table_add(shelf->used, g_strdup(name));
    if (!g_hash_table_contains(shelf->owned, name) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        return error_input(error, "%s: is not the judge's, and would be replaced; move it", path);
    }
    return (g_mkdir_with_parents(parent, 0777) == 0 &&
            (!g_hash_table_add(shelf->owned, g_strdup(name)) ||
             file_write_all(shelf->list_fd, line, strlen(line)))) ||
           error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
}

bool shelf_write(Shelf *shelf, const char *name, GBytes *content, GError **error)
{
    g_autofree char *path = shelf_path(shelf, name);
    g_autoptr(GBytes) present = file_read(path, g_bytes_get_size(content), NULL);
    return claim(shelf, name, error) &&
           ((present && g_bytes_equal(present, content)) || replace(shelf, name, content, error));
}

bool shelf_publish(Shelf *shelf, const char *name, const char *draft, GError **error)
{
    g_autofree char *path = shelf_path(shelf, name);
    return claim(shelf, name, error) &&
           (rename(draft, path) == 0 ||
            error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path));
}

static char *use_record(Shelf *shelf, const char *key)
{
    g_mutex_lock(&shelf->lock);
    g_hash_table_add(shelf->used, g_strdup(key));
    g_mutex_unlock(&shelf->lock);
    return g_strconcat(RECORDS "/", key, NULL);
}

json_t *shelf_recall(Shelf *shelf, const char *key)
{
    g_autofree char *name = use_record(shelf, key);
    g_autofree char *text = read_text(shelf, name);
    return json_loads(text, 0, NULL);
}

bool shelf_record(Shelf *shelf, const char *key, json_t *record, GError **error)
{
    g_autofree char *name = use_record(shelf, key);
    char *text = json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(15));
    g_autoptr(GBytes) content = g_bytes_new_with_free_func(text, strlen(text), free, text);
    return replace(shelf, name, content, error);
}

bool shelf_tidy(Shelf *shelf, GError **error)
{
    g_autofree char *records = shelf_path(shelf, RECORDS);
    g_auto(GStrv) keys = file_list(records, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *path = g_build_filename(records, *key, NULL);
        if (!g_hash_table_contains(shelf->used, *key)) {
            unlink(path);
        }
    }
    GString *kept = g_string_new(NULL);
    g_autoptr(GList) names = text_sorted_keys(shelf->owned);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *path = shelf_path(shelf, name->data);
        if (g_hash_table_contains(shelf->used, name->data)) {
            g_string_append_printf(kept, "%s\n", (const char *)name->data);
        } else {
            unlink(path);
        }
    }
    g_autoptr(GBytes) list = g_string_free_to_bytes(kept);
    return replace(shelf, LIST_FILE, list, error);
}
