#include "site/course/versions/version_folder.h"

#include <fcntl.h>
#include <math.h>

#include "base/file.h"
#include "base/json.h"
#include "problem/formats/find.h"
#include "site/backup/folder_listing.h"

static bool is_history(const char *name)
{
    return strcmp(name, ".git") == 0 || g_str_has_suffix(name, "/.git");
}

static bool copy_entry(const ListedEntry *entry, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, entry->name, NULL);
    if (entry->kind == RECORD_FILE || entry->kind == RECORD_EXECUTABLE) {
        return file_copy_path(entry->path, path, entry->kind == RECORD_FILE ? 0600 : 0700, error);
    }
    g_autofree char *link = entry->kind == RECORD_LINK ? folder_listing_link_text(entry) : NULL;
    if ((link ? symlink(link, path) : mkdir(path, 0700)) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", path);
    }
    return true;
}

static bool copy_folder(const char *source, const char *folder, const char *name, GError **error)
{
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    if (g_mkdir_with_parents(copy, 0700) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", copy);
    }
    g_autoptr(GPtrArray) entries = folder_listing_read(source, is_history, error);
    for (size_t index = 0; entries && index < entries->len; index++) {
        if (!copy_entry(entries->pdata[index], copy, error)) {
            return false;
        }
    }
    return entries != NULL;
}

bool version_folder_is_bundled(const Problem *problem)
{
    g_auto(GStrv) names = find_bundled_names();
    if (!g_strv_contains((const char *const *)names, problem->name)) {
        return false;
    }
    g_autoptr(ProblemLocation) location = find_problem(problem->name, NULL);
    return location && strcmp(location->folder, problem->folder) == 0;
}

/* Returns what the list is to call the problem. */
static char *place_problem(const char *folder, const char *source, const Problem *problem,
                           size_t task, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(problem->folder, NULL);
    if (source && file_is_within(absolute, source)) {
        return g_strconcat("files", absolute + strlen(source), NULL);
    }
    if (version_folder_is_bundled(problem)) {
        return g_strdup(problem->name);
    }
    g_autofree char *name = g_strdup_printf("problem-%zu/%s", task + 1, problem->name);
    return copy_folder(absolute, folder, name, error) ? g_steal_pointer(&name) : NULL;
}

static json_t *describe_task(const Task *task, const char *place)
{
    json_t *entry =
        json_pack("{so so}", "problem", json_from_text(place), "name", json_from_text(task->name));
    if (!isnan(task->points)) {
        json_object_set_new(entry, "points", json_from_number(task->points));
    }
    if (task->files) {
        json_t *patterns = json_array();
        for (char **pattern = task->files; *pattern; pattern++) {
            json_array_append_new(patterns, json_from_text(*pattern));
        }
        json_object_set_new(entry, "files", patterns);
    }
    return entry;
}

bool version_folder_write_text(const char *folder, const char *name, const char *text,
                               GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0700) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", parent);
    }
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

/* The store is about to refer to these files, so they must be on the disk first. */
static bool flush(const char *folder, GError **error)
{
    auto_fd fd = open(folder, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || syncfs(fd) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", folder);
    }
    return true;
}

bool version_folder_write(const char *folder, const Assignment *assignment, const char *source,
                          GError **error)
{
    if (source && !copy_folder(source, folder, "files", error)) {
        return false;
    }
    json_auto_t *document = json_pack("{s[]}", "problems");
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        g_autofree char *place = place_problem(folder, source, task->problem, index, error);
        if (!place) {
            return false;
        }
        json_array_append_new(json_object_get(document, "problems"), describe_task(task, place));
    }
    g_autofree char *text = json_dumps(document, JSON_INDENT(2));
    return version_folder_write_text(folder, ASSIGNMENT_FILE, text, error) && flush(folder, error);
}
