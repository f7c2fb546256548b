#include "site/course/exchange/lateness_warnings.h"

#include <math.h>

#include "grading/marks/late_penalty.h"
#include "grading/students/deadlines.h"
#include "site/course/exchange/class_sheet.h"

/* An attempt as the site has it. */
typedef struct {
    const Student *student;
    const SubmittedAttempt *attempt;
    SubmittedAttempt stored;
    gint64 due;
} StoredLateness;

/* Without a due date, the late policy does not apply. */
static void warn_of_unused_flags(const ClassList *class_list, const ClassList *warned)
{
    if (class_list->assignment->due) {
        return;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->submitter && submitter_last_attempt(student->submitter)->flagged == LATE_YES) {
            student_append_name(names, student);
        }
    }
    class_sheet_warn(warned, "these were late, but lose nothing until you set a due date", names);
}

bool lateness_warnings_add(const CourseAccess *access, const ClassList *warned, GError **error)
{
    g_autoptr(CourseClass) course_class =
        course_class_read(access, access->assignment, access->assignment->version, 0, error);
    if (!course_class) {
        return false;
    }
    const ClassList *class_list = course_class->class_list;
    g_autoptr(GString) too_late = g_string_new(NULL);
    g_autoptr(GString) timeless = g_string_new(NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (!student->submitter) {
            continue;
        }
        LatePenalty penalty = late_penalty_find(class_list->assignment, student->due,
                                                submitter_last_attempt(student->submitter));
        if (isnan(penalty.share) || penalty.share >= 1) {
            student_append_name(isnan(penalty.share) ? timeless : too_late, student);
        }
    }
    class_sheet_warn(warned, "the late policy gives 0 to the last attempt of these", too_late);
    class_sheet_warn(warned, "these get no mark until you upload their times of submission",
                     timeless);
    warn_of_unused_flags(class_list, warned);
    return true;
}

static GArray *list_stored(const ClassList *class_list)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(StoredLateness));
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        for (size_t at = 0; student->row >= 0 && at < student_attempt_count(student); at++) {
            const SubmittedAttempt *attempt = student_attempt(student, at);
            StoredLateness each = {student, attempt, *attempt, student->due};
            g_array_append_val(list, each);
        }
    }
    return list;
}

/* As when the sheet is uploaded, it shortens no extension and takes away no time. */
static bool penalty_differs(const Assignment *assignment, const StoredLateness *each)
{
    double stored = late_penalty_find(assignment, each->due, &each->stored).share;
    double listed = late_penalty_find(assignment, MAX(each->due, each->student->due),
                                      each->attempt->time ? each->attempt : &each->stored)
                        .share;
    return isnan(stored) ? !isnan(listed) : stored != listed;
}

void lateness_warnings_compare_sheet(const ClassList *class_list)
{
    if (!class_list->assignment->due) {
        warn_of_unused_flags(class_list, class_list);
        return;
    }
    g_autoptr(GArray) list = list_stored(class_list);
    bool is_from_moodle = class_list->download->platform == PLATFORM_MOODLE;
    if (is_from_moodle) {
        deadlines_forget_times(class_list);
    }
    g_autoptr(PersonDirectory) nobody = person_directory_new();
    g_autoptr(GError) cause = NULL;
    if (!deadlines_read(class_list, NULL, nobody, &cause)) {
        class_list_warn(class_list, "the sheet's times and extensions are not used: %s",
                        cause->message);
        return;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    const Student *named = NULL;
    for (size_t index = 0; index < list->len; index++) {
        const StoredLateness *each = &g_array_index(list, StoredLateness, index);
        if (each->student != named && penalty_differs(class_list->assignment, each)) {
            named = each->student;
            student_append_name(names, named);
        }
    }
    g_autofree char *lead = g_strdup_printf(
        "the sheet has times or extensions that are not used, and would change the late penalty of "
        "these; %s, and fill it in again",
        is_from_moodle ? "upload it as the times" : "give the extensions here");
    class_sheet_warn(class_list, lead, names);
}
