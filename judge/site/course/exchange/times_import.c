#include "site/course/exchange/times_import.h"

#include "base/json.h"
#include "grading/students/deadlines.h"
#include "grading/students/unclaimed_work.h"
#include "site/course/course_log.h"
#include "site/course/exchange/class_sheet.h"
#include "site/course/exchange/known_people.h"
#include "site/course/exchange/lateness_warnings.h"
#include "site/course/work/student_work.h"

/* As class_list_is_group counts them. */
static PersonDirectory *make_directory(const CourseClass *course_class, GError **error)
{
    const ClassList *class_list = course_class->class_list;
    g_autoptr(KnownPeople) known = known_people_read(course_class->access, error);
    if (!known) {
        return NULL;
    }
    PersonDirectory *directory = person_directory_new();
    for (size_t at = 0; at < known_people_count(known); at++) {
        const KnownPerson *person = known_people_at(known, at);
        int index = course_class_find(course_class, person->member);
        if (index >= 0) {
            known_people_add_to_directory(person, directory, index);
        }
    }
    for (size_t index = 0; index < class_list->groups->list->len; index++) {
        const StudentGroup *group = class_list->groups->list->pdata[index];
        person_directory_add_group(directory, group->name,
                                   (int)(class_list->students->len + index));
    }
    return directory;
}

static bool store_time(const CourseClass *course_class, size_t index, size_t number, int *count,
                       GError **error)
{
    const CourseAccess *access = course_class->access;
    const Student *student = class_list_student(course_class->class_list, index);
    const SubmittedAttempt *attempt = student_attempt(student, number - 1);
    gint64 earlier =
        store_select_number(access->site->store, error,
                            "SELECT time_ms / 1000 FROM attempts WHERE id = ?", "i", attempt->id);
    if (earlier < 0 || !attempt->time || attempt->time == earlier) {
        return earlier >= 0;
    }
    if (!course_check_time("a time of submission", attempt->time, error)) {
        return false;
    }
    ++*count;
    g_autofree char *time = course_format_time(access->course, attempt->time);
    if (earlier) {
        class_list_warn(course_class->class_list,
                        "%s: the time is now %s; if they handed in again, upload a new download "
                        "and then this file",
                        student->person.name, time);
    }
    return store_change(access->site->store, error, "UPDATE attempts SET time_ms = ? WHERE id = ?",
                        "ii", attempt->time * 1000, attempt->id) &&
           course_log_add(access, course_class_member(course_class, index)->member, error,
                          "set the time of attempt %zu to %s", number, time);
}

/* A worksheet never shortens an extension that was given here. */
static bool store_worksheet_row(const CourseClass *course_class, size_t index, GError **error)
{
    const CourseAccess *access = course_class->access;
    const ClassList *class_list = course_class->class_list;
    const Student *student = class_list_student(class_list, index);
    const ClassMember *member = course_class_member(course_class, index);
    gint64 due = 0;
    if (!sheet_due(class_list->sheet, student->row, access->course->zone, &due, error)) {
        return false;
    }
    if (due > MAX(class_list->assignment->due, member->extension) &&
        (!course_check_time("an extension", due, error) ||
         !student_work_store_extension(access, member->member, due, error))) {
        return false;
    }
    if (student->submitter || !sheet_shows_submission(class_list->sheet, student->row)) {
        return true;
    }
    class_list_warn(class_list, "%s: %s", student->person.name, SHEET_SHOWS_WORK_DOUBT);
    return store_change(access->site->store, error,
                        "INSERT INTO assignment_students (assignment, member, doubt_if_missing)"
                        " VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET doubt_if_missing = ?3",
                        "iis", access->assignment->key, member->member, SHEET_SHOWS_WORK_DOUBT);
}

static bool store_all(const CourseClass *course_class, int *count, GError **error)
{
    const ClassList *class_list = course_class->class_list;
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        size_t attempts =
            class_list_shares_with_previous(class_list, index) ? 0 : student_attempt_count(student);
        for (size_t number = 1; number <= attempts; number++) {
            if (!store_time(course_class, index, number, count, error)) {
                return false;
            }
        }
        if (student->row >= 0 && !store_worksheet_row(course_class, index, error)) {
            return false;
        }
    }
    return true;
}

static bool read_times(CourseClass *course_class, const char *path, GError **error)
{
    const ClassList *class_list = course_class->class_list;
    g_autoptr(Sheet) sheet = sheet_read(path, NULL, NULL, NULL);
    bool is_worksheet = sheet && sheet_platform(sheet) == PLATFORM_MOODLE;
    if (is_worksheet && !class_list->assignment->due) {
        return refusal_set(error, REFUSED_CONFLICT, "first give the assignment its due date");
    }
    if (is_worksheet && !class_sheet_attach(course_class, g_steal_pointer(&sheet), error)) {
        return false;
    }
    g_autoptr(PersonDirectory) directory = make_directory(course_class, error);
    deadlines_forget_times(class_list);
    return directory && deadlines_read(class_list, is_worksheet ? NULL : path, directory, error);
}

json_t *times_import_run(const CourseAccess *access, const char *path, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    if (!assignment->platform || platform_find(assignment->platform) == PLATFORM_BLACKBOARD) {
        refusal_set(error, REFUSED_CONFLICT,
                    assignment->platform ? "Blackboard's download has its own times"
                                         : "times are for work from a download; upload that first");
        return NULL;
    }
    g_autoptr(CourseClass) course_class =
        course_class_read(access, assignment, assignment->version, 0, error);
    Store *store = access->site->store;
    int count = 0;
    if (!course_class || !read_times(course_class, path, error) || !store_begin(store, error) ||
        !store_end(store, store_all(course_class, &count, error), error) ||
        !lateness_warnings_add(access, course_class->class_list, error)) {
        return NULL;
    }
    return json_pack("{si so}", "count", count, "warnings",
                     json_from_texts(course_class->class_list->warnings));
}
