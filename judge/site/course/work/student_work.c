#include "site/course/work/student_work.h"

#include "base/date_time.h"
#include "grading/marks/late_penalty.h"
#include "site/course/course_log.h"

enum { MAX_ATTEMPTS_KEPT = 500 };

#define SHOWN_TIME "%Y-%m-%d %H:%M:%S %Z"

void student_work_clear(StudentWork *work)
{
    g_free(work->name);
    g_free(work->group_name);
    g_free(work->join_code);
    *work = (StudentWork){0};
}

/* An attempt is free if the judge failed on it, or if it held nothing that could be judged. */
bool student_work_read(StudentWork *work, const CourseAccess *access,
                       const CourseAssignment *assignment, gint64 member, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT m.name, " IS_STUDENT_SQL ", s.work, w.group_name, join_code,"
                     " (SELECT due FROM extensions WHERE assignment = ?2 AND member = ?3),"
                     " (SELECT count(*) FROM attempts WHERE work = s.work),"
                     " (SELECT count(*) FROM attempts a WHERE work = s.work AND"
                     "  (SELECT count(*) = 0 OR (count(code) > 0 AND NOT max(code IS 'JE'))"
                     "   FROM attempt_results WHERE attempt = a.id AND version = ?4))"
                     " FROM members m LEFT JOIN course_members c ON c.member = m.id AND course = ?1"
                     " LEFT JOIN assignment_students s ON s.member = m.id AND s.assignment = ?2"
                     " LEFT JOIN works w ON w.key = s.work WHERE m.id = ?3",
                     "iiii", access->course->key, assignment->key, member, assignment->version);
    bool is_viewer = access->viewer && access->viewer->id == member;
    if (!store_next(rows, error) || !(store_integer(rows, 1) || is_viewer)) {
        return refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such student");
    }
    gint64 due = assignment->rules.due;
    bool is_extended = due && store_integer(rows, 5) > due;
    student_work_clear(work);
    *work = (StudentWork){
        .member = member,
        .name = g_strdup(store_text(rows, 0)),
        .is_trial = !store_integer(rows, 1),
        .key = store_integer(rows, 2),
        .group_name = g_strdup(store_text(rows, 3)),
        .join_code = g_strdup(store_text(rows, 4)),
        .due = is_extended ? store_integer(rows, 5) : due,
        .is_extended = is_extended,
        .attempt_count = store_integer(rows, 6),
        .used_attempts = store_integer(rows, 7),
    };
    return true;
}

bool student_work_provide(StudentWork *work, const CourseAccess *access, gint64 member,
                          GError **error)
{
    Store *store = access->site->store;
    gint64 assignment = access->assignment->key;
    if (!student_work_read(work, access, access->assignment, member, error)) {
        return false;
    }
    if (work->key) {
        return true;
    }
    work->key =
        store_insert(store, error, "INSERT INTO works (assignment) VALUES (?)", "i", assignment);
    return work->key && store_change(store, error,
                                     "INSERT INTO assignment_students (assignment, member, work)"
                                     " VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET work = ?3",
                                     "iii", assignment, member, work->key);
}

bool student_work_is_released(const StudentWork *work, const CourseAssignment *assignment,
                              gint64 now_ms)
{
    SubmittedAttempt now = {.time = now_ms / 1000};
    bool has_time_left = work->is_extended &&
                         late_penalty_find(&assignment->rules, work->due, &now).late != LATE_YES;
    return assignment->is_released && !has_time_left;
}

char *student_work_find_refusal(const StudentWork *work, const CourseAccess *access)
{
    const CourseAssignment *assignment = access->assignment;
    if (work->attempt_count >= MAX_ATTEMPTS_KEPT) {
        return g_strdup_printf("no more than %d attempts can be kept", MAX_ATTEMPTS_KEPT);
    }
    if (work->is_trial && work->group_name) {
        return g_strdup(
            "you were in a group here as a student, so your attempt would count for it");
    }
    if (work->is_trial) {
        return NULL;
    }
    if (assignment->platform) {
        return g_strdup("this assignment is handed in on your course platform, and not here");
    }
    if (student_work_is_released(work, assignment, access->now_ms)) {
        return g_strdup("the marks are out, so nothing more can be handed in");
    }
    gint64 cutoff = late_penalty_find_cutoff(&assignment->rules, work->due);
    if (cutoff && access->now_ms / 1000 > cutoff) {
        g_autofree char *time = date_time_format(cutoff, access->course->zone, SHOWN_TIME);
        return g_strdup_printf("work was taken until %s; ask your teacher for an extension", time);
    }
    if (assignment->max_attempts && work->used_attempts >= assignment->max_attempts) {
        return g_strdup_printf("the limit on attempts, which is %u, has been reached",
                               assignment->max_attempts);
    }
    return NULL;
}

bool student_work_store_extension(const CourseAccess *access, gint64 member, gint64 due,
                                  GError **error)
{
    if (!store_change(access->site->store, error,
                      "INSERT INTO assignment_students (assignment, member, extension)"
                      " VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET extension = ?3",
                      "iii", access->assignment->key, member, due)) {
        return false;
    }
    if (!due) {
        return course_log_add(access, member, error, "took back the extension");
    }
    g_autofree char *time = date_time_format(due, access->course->zone, SHOWN_TIME);
    return course_log_add(access, member, error, "gave an extension until %s", time);
}

bool student_work_extend(const CourseAccess *access, gint64 member, const char *due, GError **error)
{
    g_auto(StudentWork) work = {0};
    gint64 time = 0;
    if (!student_work_read(&work, access, access->assignment, member, error) ||
        !course_parse_time(access->course, "the extension", due, &time, error)) {
        return false;
    }
    gint64 common_due = access->assignment->rules.due;
    if (time && (!common_due || time <= common_due)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "an extension must end after the assignment's due date");
    }
    Store *store = access->site->store;
    return store_begin(store, error) &&
           store_end(store, student_work_store_extension(access, member, time, error), error);
}
