#include "grading/students/class_list_read.h"

#include "grading/output/output_folder.h"
#include "grading/pages/page_names.h"
#include "grading/students/deadlines.h"
#include "grading/students/group_work.h"
#include "grading/students/lost_work.h"
#include "grading/students/roster_matching.h"
#include "grading/students/unclaimed_work.h"

/* The students by their index, and after them the groups. */
static PersonDirectory *make_directory(const ClassList *class_list)
{
    PersonDirectory *directory = person_directory_new();
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->own) {
            person_directory_add(directory, student->own->person, (int)index);
        }
        if (student->row >= 0) {
            sheet_add_to_directory(class_list->roster, student->row, directory, (int)index);
        }
    }
    for (size_t index = 0; index < class_list->groups->list->len; index++) {
        const StudentGroup *group = class_list->groups->list->pdata[index];
        person_directory_add_group(directory, group->name,
                                   (int)(class_list->students->len + index));
    }
    return directory;
}

static void hand_out_overrides(const ClassList *class_list, bool of_groups)
{
    for (size_t index = 0; index < class_list->overrides->len; index++) {
        Override *override = &g_array_index(class_list->overrides, Override, index);
        if (class_list_is_group(class_list, override->person) != of_groups) {
            continue;
        }
        g_autoptr(GPtrArray) students = class_list_find_students(class_list, override->person);
        for (size_t member = 0; member < students->len; member++) {
            g_ptr_array_add(((Student *)students->pdata[member])->overrides, override);
        }
    }
}

static bool read_overrides(ClassList *class_list, const char *out, const PersonDirectory *directory,
                           GError **error)
{
    const Assignment *assignment = class_list->assignment;
    g_autofree const char **names = g_new0(const char *, assignment->tasks->len + 1);
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        names[index] = assignment_task(assignment, index)->name;
    }
    g_autofree char *path = g_build_filename(out, OVERRIDES_FILE, NULL);
    g_autoptr(GError) cause = NULL;
    class_list->overrides = overrides_read(path, directory, names, &cause);
    if (class_list->overrides && class_list->overrides->len == 0) {
        return true;
    }
    g_autofree char *difference =
        previous_run_describe_difference(class_list->previous, assignment, class_list->download);
    if (difference) {
        return error_input(error,
                           "%s: has your overrides %s, which is another assignment; choose another "
                           "--out, and copy this file there only if it is the same one after all",
                           path, difference);
    }
    if (!class_list->overrides) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    hand_out_overrides(class_list, true);
    hand_out_overrides(class_list, false);
    return true;
}

/* Without a sheet, the list of groups says who is in the class. */
static bool read_roster(ClassList *class_list, ClassListPaths paths, GError **error)
{
    if (paths.sheet) {
        class_list->sheet =
            sheet_read(paths.sheet, class_list->assignment->title, paths.column, error);
        class_list->roster = class_list->sheet;
    } else if (paths.groups) {
        class_list->roster = sheet_read(paths.groups, NULL, NULL, error);
    } else {
        return true;
    }
    if (!class_list->roster) {
        return false;
    }
    if (!paths.groups) {
        return true;
    }
    class_list->groups = student_groups_read(paths.groups, class_list->roster, error);
    return class_list->groups != NULL;
}

ClassList *class_list_read(const Assignment *assignment, ClassListPaths paths, GError **error)
{
    if (paths.out && !output_folder_check_version(paths.out, error)) {
        return NULL;
    }
    paths.times = paths.times ?: assignment->times_path;
    paths.groups = paths.groups ?: assignment->student_groups_path;
    g_autoptr(ClassList) class_list = class_list_new(assignment, paths.out);
    if (!read_roster(class_list, paths, error)) {
        return NULL;
    }
    class_list->download = download_read(paths.submissions, paths.out, assignment,
                                         class_list->groups, paths.unpacker, error);
    if (!class_list->download) {
        return NULL;
    }
    if (!class_list->groups && !group_work_detect(class_list, error)) {
        return NULL;
    }
    roster_matching_add_students(class_list);
    if (!lost_work_check(class_list, error)) {
        return NULL;
    }
    page_names_assign(class_list);
    g_autoptr(PersonDirectory) directory = make_directory(class_list);
    if (!deadlines_read(class_list, paths.times, directory, error)) {
        return NULL;
    }
    if (paths.out && !read_overrides(class_list, paths.out, directory, error)) {
        return NULL;
    }
    unclaimed_work_raise_doubts(class_list);
    return g_steal_pointer(&class_list);
}
