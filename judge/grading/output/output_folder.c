#include "grading/output/output_folder.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define STATE ".judge"
#define VERSION_FILE STATE "/version"
#define LIST_FILE STATE "/files"
#define TIME_LIMITS STATE "/time-limits"
#define CLASS_FILE STATE "/class"
#define RECORDS STATE "/records"
#define DRAFTS STATE "/drafts"

enum { FORMAT_VERSION = 1, MAX_VERSION_BYTES = 64 };

struct OutputFolder {
    char *folder;
    int lock_fd;
    int list_fd;
    gint drafts;
    GMutex lock;
    GHashTable *owned;    /* the names that the judge has ever written */
    GHashTable *used;     /* those of this run, and the keys of its records */
    GHashTable *recorded; /* the keys that this run wrote */
};

char *output_folder_path(const OutputFolder *output, const char *name)
{
    return g_build_filename(output->folder, name, NULL);
}

static char *read_text(const OutputFolder *output, const char *name)
{
    g_autofree char *path = output_folder_path(output, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Whether a judge has used the folder. The version is the first of these to be written. */
static bool has_state(const char *folder)
{
    g_autofree char *version = g_build_filename(folder, VERSION_FILE, NULL);
    g_autofree char *list = g_build_filename(folder, LIST_FILE, NULL);
    g_autofree char *records = g_build_filename(folder, RECORDS, NULL);
    g_auto(GStrv) keys = file_list(records, NULL);
    struct stat status;
    return lstat(version, &status) == 0 || lstat(list, &status) == 0 || (keys && keys[0]);
}

/* 0 if it cannot be read. */
static guint64 read_version(const char *path)
{
    g_autoptr(GBytes) content = file_read(path, MAX_VERSION_BYTES, NULL);
    size_t size = content ? g_bytes_get_size(content) : 0;
    if (size == 0) {
        return 0;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(content, NULL), size);
    guint64 version = 0;
    if (strlen(text) == size) {
        g_ascii_string_to_unsigned(g_strchomp(text), 10, 1, G_MAXUINT64, &version, NULL);
    }
    return version;
}

bool output_folder_check_version(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, VERSION_FILE, NULL);
    guint64 version = read_version(path);
    if (version > FORMAT_VERSION) {
        return error_input(error,
                           "%s: was written by a newer judge, in format %" G_GUINT64_FORMAT
                           ", and this one reads up to %d; use that one, or another folder",
                           folder, version, FORMAT_VERSION);
    }
    if (version == 0 && has_state(folder)) {
        return error_input(error,
                           "%s: is missing, unreadable or not a number, so the folder's format is "
                           "not known; restore the file, or use another folder",
                           path);
    }
    return true;
}

static bool check_names_are_free(const OutputFolder *output, GError **error)
{
    static const char *const NAMES[] = {GRADES_FILE,     GRADEBOOK_FILE, CLASS_PAGE, FEEDBACK_ZIP,
                                        SIMILARITY_FILE, VERDICTS_FILE,  NULL};
    for (const char *const *name = NAMES; *name; name++) {
        g_autofree char *path = output_folder_path(output, *name);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return error_input(error,
                               "%s: is not the judge's, and would be replaced; move it, or "
                               "choose another --out",
                               path);
        }
    }
    return true;
}

static bool replace(OutputFolder *output, const char *name, GBytes *content, GError **error)
{
    g_autofree char *draft = output_folder_draft(output);
    g_autofree char *path = output_folder_path(output, name);
    auto_fd fd = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0 || !file_write_bytes(fd, content) || close(g_steal_fd(&fd)) < 0 ||
        rename(draft, path) < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
    }
    return true;
}

static bool fail_to_open(const OutputFolder *output, GError **error)
{
    return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be written", output->folder);
}

/* A file system without locks is used all the same. */
static bool take_lock(OutputFolder *output, GError **error)
{
    g_autofree char *records = output_folder_path(output, RECORDS);
    if (g_mkdir_with_parents(records, 0777) == 0) {
        output->lock_fd = open(records, O_RDONLY | O_CLOEXEC);
    }
    if (output->lock_fd < 0) {
        return fail_to_open(output, error);
    }
    if (flock(output->lock_fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
        return error_input(error, "%s: another judge is grading into it", output->folder);
    }
    return true;
}

/* Durably, since a version file that a power cut left empty would make the folder unusable. */
static bool write_version(const OutputFolder *output, GError **error)
{
    g_autofree char *path = output_folder_path(output, VERSION_FILE);
    g_autofree char *text = g_strdup_printf("%d\n", FORMAT_VERSION);
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

static bool open_state(OutputFolder *output, GError **error)
{
    g_autofree char *drafts = output_folder_path(output, DRAFTS);
    g_autofree char *list_path = output_folder_path(output, LIST_FILE);
    file_remove_tree(drafts);
    output->list_fd = open(list_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (output->list_fd < 0 || mkdir(drafts, 0777) < 0) {
        return fail_to_open(output, error);
    }
    g_autofree char *list = read_text(output, LIST_FILE);
    g_auto(GStrv) names = g_strsplit(list, "\n", -1);
    for (char **name = names; *name; name++) {
        /* What is listed may be removed, so no name may lead out of the folder. */
        if (pattern_matches("\\A(\\w+/)?\\w[\\w.-]*\\z", 0, *name)) {
            g_hash_table_add(output->owned, g_strdup(*name));
        }
    }
    return true;
}

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

OutputFolder *output_folder_open(const char *folder, GError **error)
{
    g_autoptr(OutputFolder) output = g_new(OutputFolder, 1);
    *output = (OutputFolder){
        .folder = g_strdup(folder),
        .lock_fd = -1,
        .list_fd = -1,
        .owned = new_set(),
        .used = new_set(),
        .recorded = new_set(),
    };
    g_mutex_init(&output->lock);
    bool is_first_run = !has_state(folder);
    if (!output_folder_check_version(folder, error)) {
        return NULL;
    }
    if (is_first_run && !check_names_are_free(output, error)) {
        return NULL;
    }
    if (!take_lock(output, error)) {
        return NULL;
    }
    if (is_first_run && !write_version(output, error)) {
        return NULL;
    }
    if (!open_state(output, error)) {
        return NULL;
    }
    return g_steal_pointer(&output);
}

void output_folder_free(OutputFolder *output)
{
    file_close(&output->list_fd);
    file_close(&output->lock_fd);
    g_hash_table_unref(output->owned);
    g_hash_table_unref(output->used);
    g_hash_table_unref(output->recorded);
    g_mutex_clear(&output->lock);
    g_free(output->folder);
    g_free(output);
}

char *output_folder_draft(OutputFolder *output)
{
    return g_strdup_printf("%s/" DRAFTS "/%d", output->folder,
                           g_atomic_int_add(&output->drafts, 1));
}

/* A name is listed before its file appears, so that an interruption leaves no orphan. */
static bool claim(OutputFolder *output, const char *name, GError **error)
{
    g_autofree char *path = output_folder_path(output, name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *line = g_strconcat(name, "\n", NULL);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&output->lock);
    g_hash_table_add(output->used, g_strdup(name));
    if (!g_hash_table_contains(output->owned, name) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        return error_input(error, "%s: is not the judge's, and would be replaced; move it", path);
    }
    bool is_new = g_hash_table_add(output->owned, g_strdup(name));
    if (g_mkdir_with_parents(parent, 0777) < 0 ||
        (is_new && !file_write_all(output->list_fd, line, strlen(line)))) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
    }
    return true;
}

bool output_folder_write(OutputFolder *output, const char *name, GBytes *content, GError **error)
{
    if (!claim(output, name, error)) {
        return false;
    }
    g_autofree char *path = output_folder_path(output, name);
    g_autoptr(GBytes) present = file_read(path, g_bytes_get_size(content), NULL);
    if (present && g_bytes_equal(present, content)) {
        return true;
    }
    return replace(output, name, content, error);
}

bool output_folder_publish(OutputFolder *output, const char *name, const char *draft,
                           GError **error)
{
    if (!claim(output, name, error)) {
        return false;
    }
    g_autofree char *path = output_folder_path(output, name);
    if (rename(draft, path) < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
    }
    return true;
}

static void add_key(OutputFolder *output, GHashTable *keys, const char *key)
{
    g_mutex_lock(&output->lock);
    g_hash_table_add(keys, g_strdup(key));
    g_mutex_unlock(&output->lock);
}

static json_t *read_json(const OutputFolder *output, const char *name)
{
    g_autofree char *text = read_text(output, name);
    return json_loads(text, 0, NULL);
}

static bool write_json(OutputFolder *output, const char *name, json_t *value, int digits,
                       GError **error)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(digits));
    g_autoptr(GBytes) content = g_bytes_new_with_free_func(text, strlen(text), free, text);
    return replace(output, name, content, error);
}

json_t *output_folder_read_time_limits(const OutputFolder *output)
{
    return read_json(output, TIME_LIMITS);
}

/* A limit is part of its problem's hash, so no bit of it may be lost. */
bool output_folder_write_time_limits(OutputFolder *output, json_t *limits, GError **error)
{
    return write_json(output, TIME_LIMITS, limits, DBL_DECIMAL_DIG, error);
}

json_t *output_folder_read_class(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, CLASS_FILE, NULL);
    return json_load_file(path, 0, NULL);
}

bool output_folder_write_class(OutputFolder *output, json_t *record, GError **error)
{
    return write_json(output, CLASS_FILE, record, DBL_DIG, error);
}

json_t *output_folder_recall(OutputFolder *output, const char *key)
{
    add_key(output, output->used, key);
    g_autofree char *name = g_build_filename(RECORDS, key, NULL);
    return read_json(output, name);
}

bool output_folder_record(OutputFolder *output, const char *key, json_t *record, GError **error)
{
    g_autofree char *name = g_build_filename(RECORDS, key, NULL);
    add_key(output, output->used, key);
    add_key(output, output->recorded, key);
    return write_json(output, name, record, DBL_DIG, error);
}

bool output_folder_is_new(OutputFolder *output, const char *key)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&output->lock);
    return g_hash_table_contains(output->recorded, key);
}

bool output_folder_remove_unused(OutputFolder *output, GError **error)
{
    g_autofree char *records = output_folder_path(output, RECORDS);
    g_auto(GStrv) keys = file_list(records, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *path = g_build_filename(records, *key, NULL);
        if (!g_hash_table_contains(output->used, *key)) {
            unlink(path);
        }
    }
    GString *kept = g_string_new(NULL);
    g_autoptr(GList) names = text_sorted_keys(output->owned);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *path = output_folder_path(output, name->data);
        if (g_hash_table_contains(output->used, name->data)) {
            g_string_append_printf(kept, "%s\n", (const char *)name->data);
        } else {
            unlink(path);
        }
    }
    g_autoptr(GBytes) list = g_string_free_to_bytes(kept);
    return replace(output, LIST_FILE, list, error);
}
