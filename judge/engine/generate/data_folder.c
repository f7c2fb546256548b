#include "engine/generate/data_folder.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

struct DataFolder {
    int lock_fd;
    char *staging;
    GMutex lock;
    GeneratedRecord *record;
};

DataFolder *data_folder_open(const char *folder, GError **error)
{
    g_mkdir_with_parents(folder, 0777);
    auto_fd fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", folder);
        return NULL;
    }
    /* Some network file systems have no locks; then only judges that start together collide. */
    flock(fd, LOCK_EX);
    DataFolder *data = g_new0(DataFolder, 1);
    data->lock_fd = g_steal_fd(&fd);
    data->staging = g_build_filename(folder, ".staging", NULL);
    data->record = generated_record_load(folder);
    g_mutex_init(&data->lock);
    file_remove_tree(data->staging);
    return data;
}

void data_folder_free(DataFolder *data)
{
    file_remove_tree(data->staging);
    file_close(&data->lock_fd);
    g_free(data->staging);
    g_mutex_clear(&data->lock);
    generated_record_free(data->record);
    g_free(data);
}

GeneratedRecord *data_folder_record(const DataFolder *data)
{
    return data->record;
}

static char *path_of(const DataFolder *data, const char *name)
{
    return g_build_filename(data->record->folder, name, NULL);
}

static bool stage(const DataFolder *data, NewFile new_file, char **staged, GError **error)
{
    if (new_file.fd < 0) {
        return true;
    }
    *staged = g_build_filename(data->staging, "XXXXXX", NULL);
    mkdir(data->staging, 0777);
    auto_fd file = g_mkstemp_full(*staged, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0 || !file_copy(new_file.fd, file) || close(g_steal_fd(&file)) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s/%s", data->record->folder,
                           new_file.name);
    }
    return true;
}

/* An edited file that was set aside earlier keeps its name. */
static bool set_aside(const char *path)
{
    g_autoptr(GString) kept = g_string_new(path);
    do {
        g_string_append(kept, ".edited");
    } while (g_file_test(kept->str, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK));
    return rename(path, kept->str) == 0;
}

static bool clear_path(DataFolder *data, const char *name, GError **error)
{
    g_autofree char *path = path_of(data, name);
    g_autofree char *parent = g_path_get_dirname(path);
    bool is_cleared = false;
    if (generated_record_examine(data->record, name, NULL) == FILE_EDITED) {
        is_cleared = set_aside(path);
    } else {
        is_cleared = unlink(path) == 0 || errno == ENOENT;
    }
    if (!is_cleared || g_mkdir_with_parents(parent, 0777) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot replace %s", path);
    }
    return true;
}

static bool publish(DataFolder *data, NewFile new_file, const char *staged, GError **error)
{
    g_autofree char *path = path_of(data, new_file.name);
    if (!generated_record_add(data->record, new_file.name, staged, new_file.digest, new_file.recipe,
                              error)) {
        return false;
    }
    if (rename(staged, path) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
    }
    return true;
}

/* The input is what makes a test exist, so it is the first to go and the last to come. */
bool data_folder_store(DataFolder *data, NewFile input, NewFile answer, GError **error)
{
    g_autofree char *staged_input = NULL;
    g_autofree char *staged_answer = NULL;
    if (!stage(data, input, &staged_input, error) || !stage(data, answer, &staged_answer, error)) {
        return false;
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&data->lock);
    if (staged_input && !clear_path(data, input.name, error)) {
        return false;
    }
    if (staged_answer) {
        if (!clear_path(data, answer.name, error) || !publish(data, answer, staged_answer, error)) {
            return false;
        }
    }
    return !staged_input || publish(data, input, staged_input, error);
}

static void remove_unwanted(DataFolder *data, const char *name)
{
    g_autofree char *path = path_of(data, name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *real_folder = realpath(data->record->folder, NULL);
    if (real_parent && real_folder && file_is_within(real_parent, real_folder) &&
        generated_record_examine(data->record, name, NULL) == FILE_STALE) {
        unlink(path);
        rmdir(parent);
    }
    g_hash_table_remove(data->record->entries, name);
}

bool data_folder_finish(DataFolder *data, GHashTable *wanted, GError **error)
{
    g_autoptr(GList) names = text_sorted_keys(data->record->entries);
    /* Backwards, so that each input goes before its answer. */
    for (const GList *name = g_list_last(names); name; name = name->prev) {
        if (!g_hash_table_contains(wanted, name->data)) {
            remove_unwanted(data, name->data);
        }
    }
    return generated_record_save(data->record, error);
}
