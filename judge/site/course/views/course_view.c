#include "site/course/views/course_view.h"

#include "base/json.h"
#include "grading/marks/late_penalty.h"
#include "site/course/work/attempt_judging.h"

static json_t *view_time(gint64 seconds)
{
    return seconds ? json_integer(seconds * 1000) : json_null();
}

static json_t *view_heading(const CourseAccess *access)
{
    const Course *course = access->course;
    return json_pack("{ss ss ss ss}", "id", course->id, "name", course->name, "time_zone",
                     course->zone_name, "role", course_access_role_name(access));
}

json_t *course_view_assignment(const CourseAccess *access, const CourseAssignment *assignment,
                               const StudentWork *work)
{
    return json_pack("{ss ss so sb so so sb so sb so si}", "id", assignment->id, "title",
                     assignment->rules.title, "course", view_heading(access), "is_published",
                     assignment->is_published, "opens_ms", view_time(assignment->opens), "due_ms",
                     view_time(work->due), "is_extended", work->is_extended, "closes_ms",
                     view_time(late_penalty_find_cutoff(&assignment->rules, work->due)),
                     "is_released", student_work_is_released(work, assignment, access->now_ms),
                     "max_score", json_from_number(assignment->max_score), "attempt_count",
                     (int)work->attempt_count);
}

static bool add_counts(json_t *view, const CourseAccess *access, const CourseAssignment *assignment,
                       GError **error)
{
    json_auto_t *rows = store_select_json(
        access->site->store, error,
        "SELECT count(*) AS students,"
        " count(*) FILTER (WHERE EXISTS (SELECT 1 FROM attempts WHERE work = s.work)) AS handed_in,"
        " (SELECT count(*) FROM regrades WHERE assignment = ?2 AND answer IS NULL) AS open_regrades"
        " FROM course_members c JOIN members ON id = c.member"
        " LEFT JOIN assignment_students s ON s.member = c.member AND assignment = ?2"
        " WHERE course = ?1 AND " IS_STUDENT_SQL,
        "ii", access->course->key, assignment->key);
    gint64 waiting =
        rows ? attempt_judging_count_waiting(access, assignment, assignment->version, error) : -1;
    if (waiting < 0) {
        return false;
    }
    json_object_set_new(json_array_get(rows, 0), "waiting", json_integer(waiting));
    json_object_set(view, "counts", json_array_get(rows, 0));
    return true;
}

json_t *course_view_own_assignment(const CourseAccess *access, const CourseAssignment *assignment,
                                   GError **error)
{
    g_auto(StudentWork) work = {0};
    if (!student_work_read(&work, access, assignment, access->viewer->id, error)) {
        return NULL;
    }
    json_auto_t *view = course_view_assignment(access, assignment, &work);
    if (course_access_is_staff(access) && !add_counts(view, access, assignment, error)) {
        return NULL;
    }
    return json_incref(view);
}

json_t *course_view_make(const CourseAccess *access, GError **error)
{
    g_autoptr(GPtrArray) assignments = course_assignment_list(access->site, access->course, error);
    json_auto_t *listed = json_array();
    for (size_t index = 0; !*error && index < assignments->len; index++) {
        const CourseAssignment *assignment = assignments->pdata[index];
        if (course_access_is_staff(access) ||
            course_assignment_has_opened(assignment, access->now_ms)) {
            json_array_append_new(listed, course_view_own_assignment(access, assignment, error));
        }
    }
    if (*error) {
        return NULL;
    }
    json_t *view = view_heading(access);
    json_object_set(view, "assignments", listed);
    if (access->role == COURSE_TEACHER) {
        json_object_set_new(view, "join_code", json_pack("s?", access->course->join_code));
    }
    return view;
}

json_t *course_view_list(Site *site, const Member *viewer, gint64 now_ms, GError **error)
{
    json_auto_t *rows = store_select_json(
        site->store, error,
        "SELECT id FROM courses WHERE ? OR key IN (SELECT course FROM"
        " course_members WHERE member = ? AND role != 'removed') ORDER BY key DESC",
        "di", viewer->is_host, viewer->id);
    json_auto_t *courses = json_array();
    for (size_t index = 0; index < json_array_size(rows) && !*error; index++) {
        const char *id = json_string_value(json_object_get(json_array_get(rows, index), "id"));
        g_auto(CourseAccess) access = {site, now_ms, .viewer = viewer};
        if (course_access_enter(&access, id, error)) {
            json_array_append_new(courses, course_view_make(&access, error));
        }
    }
    return *error ? NULL : json_incref(courses);
}
