#include "site/course/course_removal.h"

#include "base/file.h"
#include "site/course/course_log.h"
#include "site/course/marks/class_report.h"
#include "site/course/versions/assignment_version.h"

#define OLD_FOLDER COURSES_FOLDER "/.old"

static bool set_folder_aside(const CourseAccess *access, GError **error)
{
    const char *id = access->assignment ? access->assignment->id : NULL;
    g_autofree char *name = g_build_filename(access->course->id, id, NULL);
    g_autofree char *path = course_path(access->site, COURSES_FOLDER, name);
    if (!file_is_folder(path)) {
        return true;
    }
    g_autofree char *old = course_make_folder(access->site, OLD_FOLDER, error);
    if (!old) {
        return false;
    }
    g_autofree char *target = g_build_filename(old, id ?: access->course->id, NULL);
    if (rename(path, target) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot move %s", path);
    }
    return true;
}

static bool delete_rows(const CourseAccess *access, GError **error)
{
    Store *store = access->site->store;
    if (!access->assignment) {
        return store_change(store, error, "DELETE FROM courses WHERE key = ?", "i",
                            access->course->key);
    }
    return store_change(store, error, "DELETE FROM assignments WHERE key = ?", "i",
                        access->assignment->key) &&
           course_log_add(access, 0, error, "deleted the assignment, with all its work and marks");
}

static void remove_files(Site *site, const json_t *versions)
{
    for (size_t index = 0; index < json_array_size(versions); index++) {
        const json_t *row = json_array_get(versions, index);
        g_autofree char *path = course_path(site, COURSE_VERSIONS_FOLDER,
                                            json_string_value(json_object_get(row, "folder")));
        assignment_version_forget(site, json_integer_value(json_object_get(row, "key")));
        class_report_remove(site, json_integer_value(json_object_get(row, "assignment")));
        file_remove_tree(path);
    }
}

bool course_removal_remove(const CourseAccess *access, GError **error)
{
    Store *store = access->site->store;
    if (!store_begin(store, error)) {
        return false;
    }
    json_auto_t *versions = store_select_json(
        store, error,
        "SELECT v.key, assignment, folder FROM assignment_versions v"
        " JOIN assignments a ON a.key = assignment WHERE course = ? AND ? IN (0, a.key)",
        "ii", access->course->key, access->assignment ? access->assignment->key : (gint64)0);
    bool is_deleted = versions && delete_rows(access, error) && set_folder_aside(access, error);
    if (!store_end(store, is_deleted, error)) {
        return false;
    }
    remove_files(access->site, versions);
    return true;
}

void course_removal_remove_leftovers(Site *site)
{
    g_autofree char *scratch = course_path(site, COURSE_SCRATCH_FOLDER, NULL);
    file_remove_tree(scratch);
    g_autofree char *versions = course_path(site, COURSE_VERSIONS_FOLDER, NULL);
    g_auto(GStrv) names = file_list(versions, NULL);
    for (char **name = names; name && *name; name++) {
        g_autoptr(GError) error = NULL;
        if (store_select_number(site->store, &error,
                                "SELECT count(*) FROM assignment_versions WHERE folder = ?", "s",
                                *name) == 0) {
            g_autofree char *path = g_build_filename(versions, *name, NULL);
            file_remove_tree(path);
        }
    }
}
