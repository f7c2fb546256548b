#include "site/course/exchange/filled_gradebook.h"

#include <math.h>

#include "base/json.h"
#include "grading/marks/mark_warnings.h"
#include "grading/reports/gradebook_csv.h"
#include "grading/students/unclaimed_work.h"
#include "site/course/course_log.h"
#include "site/course/exchange/class_sheet.h"
#include "site/course/exchange/lateness_warnings.h"

/* Nobody gets 0 for want of a newer download, or while their extension runs. */
static void doubt_missing_work(const ClassList *class_list)
{
    for (size_t index = 0; index < class_list->students->len; index++) {
        Student *student = class_list_student(class_list, index);
        if (student->row < 0 || student->submitter ||
            *class_list_earlier_mark(class_list, student)) {
            continue;
        }
        gint64 due = 0;
        if (sheet_due(class_list->sheet, student->row, class_list->assignment->zone, &due, NULL)) {
            student->due = MAX(student->due, due);
        }
        student->doubt_if_missing =
            unclaimed_work_find_awaited(class_list, student) ?: student->doubt_if_missing;
    }
}

static void warn_of_blanks(const CourseClass *course_class)
{
    const ClassList *class_list = course_class->class_list;
    g_autoptr(GString) excused = g_string_new(NULL);
    g_autoptr(GString) waiting = g_string_new(NULL);
    g_autoptr(GString) doubtful = g_string_new(NULL);
    g_autoptr(GString) unmarked = g_string_new(NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        Student *student = class_list_student(class_list, index);
        const ClassMember *member = course_class_member(course_class, index);
        if (student->row < 0 || sheet_is_excused(class_list->sheet, student->row)) {
            continue;
        }
        if (student->is_excused) {
            student_append_name(excused, student);
            student->row = -1;
        } else if (isnan(student->score)) {
            student_append_name(member->is_waiting ? waiting : doubtful, student);
        } else if (course_class->assignment.hand_points > 0 && student->submitter &&
                   !member->is_marked && isnan(member->set_score)) {
            student_append_name(unmarked, student);
        }
    }
    class_sheet_warn(class_list, "these get no mark, since their work needs a look", doubtful);
    class_sheet_warn(class_list, "these get no mark, since their work is not judged yet", waiting);
    class_sheet_warn(class_list, "these get no mark; excuse them on the platform too", excused);
    class_sheet_warn(class_list, "the marking by hand is not done for these", unmarked);
}

json_t *filled_gradebook_make(const CourseAccess *access, const char *path, const char *column,
                              GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    g_autoptr(CourseClass) course_class =
        course_class_read(access, assignment, assignment->version, 0, error);
    Sheet *sheet = course_class ? sheet_read(path, assignment->rules.title, column, error) : NULL;
    if (!sheet || !class_sheet_attach(course_class, sheet, error)) {
        return NULL;
    }
    const ClassList *class_list = course_class->class_list;
    doubt_missing_work(class_list);
    if (!course_class_mark_all(course_class, error) ||
        !course_log_add(access, 0, error, "filled in the column \"%s\" of a gradebook",
                        sheet_column(sheet))) {
        return NULL;
    }
    warn_of_blanks(course_class);
    gradebook_csv_fill(class_list);
    mark_warnings_add(class_list);
    lateness_warnings_compare_sheet(class_list);
    g_autoptr(GBytes) filled = sheet_write(sheet);
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(filled, NULL), g_bytes_get_size(filled));
    return json_pack("{ss so so}", "base64", encoded, "column", json_from_text(sheet_column(sheet)),
                     "warnings", json_from_texts(class_list->warnings));
}
