#include "grading/class_list_read.h"

#include "grading/deadlines.h"
#include "grading/downloads/accounting.h"
#include "grading/downloads/matching.h"
#include "grading/downloads/sheet_groups.h"
#include "grading/downloads/unclaimed.h"
#include "grading/pages/page_names.h"
#include "grading/output_folder.h"

/* The students by their index, and after them the groups. */
static Directory *make_directory(const ClassList *roll)
{
    Directory *directory = directory_new();
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        if (student->own) {
            directory_add(directory, student->own->person, (int)index);
        }
        if (student->row >= 0) {
            sheet_add_to_directory(roll->roster, student->row, directory, (int)index);
        }
    }
    for (size_t index = 0; index < roll->groups->list->len; index++) {
        const StudentGroup *group = roll->groups->list->pdata[index];
        directory_add_group(directory, group->name, (int)(roll->students->len + index));
    }
    return directory;
}

static void hand_out_overrides(const ClassList *roll, bool of_groups)
{
    for (size_t index = 0; index < roll->overrides->len; index++) {
        Override *override = &g_array_index(roll->overrides, Override, index);
        if (class_list_is_group(roll, override->person) != of_groups) {
            continue;
        }
        g_autoptr(GPtrArray) students = class_list_find_students(roll, override->person);
        for (size_t member = 0; member < students->len; member++) {
            g_ptr_array_add(((Student *)students->pdata[member])->overrides, override);
        }
    }
}

static bool read_overrides(ClassList *roll, const char *out, const Directory *directory,
                           GError **error)
{
    const Assignment *assignment = roll->assignment;
    g_autofree const char **names = g_new0(const char *, assignment->tasks->len + 1);
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        names[index] = assignment_task(assignment, index)->name;
    }
    g_autofree char *path = g_build_filename(out, OVERRIDES_FILE, NULL);
    g_autoptr(GError) cause = NULL;
    roll->overrides = overrides_read(path, directory, names, &cause);
    if (roll->overrides && roll->overrides->len == 0) {
        return true;
    }
    g_autofree char *difference =
        previous_run_describe_difference(roll->previous, assignment, roll->download);
    if (difference) {
        return error_input(error,
                           "%s: has your overrides %s, which is another assignment; choose another "
                           "--out, and copy this file there only if it is the same one after all",
                           path, difference);
    }
    if (!roll->overrides) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    hand_out_overrides(roll, true);
    hand_out_overrides(roll, false);
    return true;
}

/* Without a sheet, the list of groups says who is in the class. */
static bool read_roster(ClassList *roll, RollPaths paths, GError **error)
{
    if (paths.sheet) {
        roll->sheet = sheet_read(paths.sheet, roll->assignment->title, paths.column, error);
        roll->roster = roll->sheet;
    } else if (paths.groups) {
        roll->roster = sheet_read(paths.groups, NULL, NULL, error);
    } else {
        return true;
    }
    if (!roll->roster) {
        return false;
    }
    if (!paths.groups) {
        return true;
    }
    roll->groups = groups_read(paths.groups, roll->roster, error);
    return roll->groups != NULL;
}

ClassList *roll_read(const Assignment *assignment, RollPaths paths, GError **error)
{
    if (paths.out && !output_folder_check_version(paths.out, error)) {
        return NULL;
    }
    paths.times = paths.times ?: assignment->times_path;
    paths.groups = paths.groups ?: assignment->groups_path;
    g_autoptr(ClassList) roll = g_new0(ClassList, 1);
    roll->assignment = assignment;
    roll->students = g_array_new(FALSE, FALSE, sizeof(Student));
    roll->warnings = g_ptr_array_new_with_free_func(g_free);
    roll->previous = previous_run_read(paths.out);
    if (!read_roster(roll, paths, error)) {
        return NULL;
    }
    roll->download = download_read(paths.submissions, paths.out, assignment, roll->groups, error);
    if (!roll->download) {
        return NULL;
    }
    if (!roll->groups && !sheet_groups_choose(roll, error)) {
        return NULL;
    }
    matching_add_students(roll);
    if (!accounting_check(roll, error)) {
        return NULL;
    }
    page_names_assign(roll);
    g_autoptr(Directory) directory = make_directory(roll);
    if (!deadlines_read(roll, paths.times, directory, error)) {
        return NULL;
    }
    if (paths.out && !read_overrides(roll, paths.out, directory, error)) {
        return NULL;
    }
    unclaimed_raise_doubts(roll);
    return g_steal_pointer(&roll);
}
