#include "site/course/views/staff_pages.h"

#include "base/json.h"
#include "grading/marks/final_marks.h"
#include "grading/pages/feedback_zip.h"
#include "site/course/assignment_settings.h"
#include "site/course/marks/alike_failures.h"
#include "site/course/marks/next_unmarked.h"
#include "site/course/marks/regrades.h"
#include "site/course/marks/rubric.h"
#include "site/course/views/attempt_view.h"
#include "site/course/views/course_view.h"
#include "site/course/work/attempt_judging.h"
#include "site/course/work/shown_tests.h"

static json_t *list_tasks(const AssignmentVersion *version)
{
    json_t *tasks = json_array();
    for (size_t place = 0; version && place < version->assignment->tasks->len; place++) {
        const Task *task = assignment_task(version->assignment, place);
        int shown = (int)shown_tests_count(task->problem);
        json_array_append_new(
            tasks, json_pack("{so so si si sb}", "task", json_from_text(task->name), "max_score",
                             json_from_number(task_max_score(task)), "test_count",
                             (int)task->problem->tests->len, "shown_test_count", shown,
                             "has_solver", version->class_judge.solvers[place].path != NULL));
    }
    return tasks;
}

/* The form is that of a correction, if one waits. */
static bool add_source(json_t *view, const CourseAccess *access, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error, "SELECT source, form FROM assignment_versions WHERE key = ?",
        "i", assignment->correction ?: assignment->version);
    if (store_next(rows, error)) {
        json_object_update_new(
            view, json_pack("{ss so}", "source", store_text(rows, 0), "form", store_json(rows, 1)));
    }
    return !*error;
}

/* It works even if the problems cannot be loaded, so that they can be replaced. */
json_t *staff_pages_assignment(const CourseAccess *access, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    g_autoptr(GError) cause = NULL;
    g_autoptr(AssignmentVersion) version =
        assignment_version_get(access, assignment->version, &cause);
    json_auto_t *warnings =
        version ? assignment_version_list_warnings(access, version, error) : json_array();
    json_auto_t *view = warnings ? course_view_own_assignment(access, assignment, error) : NULL;
    if (!view || !add_source(view, access, error) ||
        (version && !version->trouble && !attempt_judging_queue_waiting(access, 0, error))) {
        return NULL;
    }
    const char *trouble = version ? version->trouble : cause->message;
    bool takes_feedback = feedback_zip_is_taken_by(platform_find(assignment->platform));
    json_object_update_new(
        view, json_pack("{so sb so sO so sb ss?}", "settings",
                        assignment_settings_view(access->course, assignment), "shows_solution",
                        assignment->shows_solution, "tasks", list_tasks(version), "warnings",
                        warnings, "trouble", trouble ? json_from_text(trouble) : json_null(),
                        "has_correction", assignment->correction != 0, "feedback_platform",
                        takes_feedback ? assignment->platform : NULL));
    return json_incref(view);
}

static json_t *view_row(const CourseClass *course_class, size_t index)
{
    const Student *student = class_list_student(course_class->class_list, index);
    const ClassMember *member = course_class_member(course_class, index);
    g_autofree char *reason = final_marks_reason(&course_class->assignment, student);
    g_autofree char *extension =
        course_format_time(course_class->access->course, member->extension);
    json_t *row = json_pack("{sI ss ss ss? ss so sb}", "id", (json_int_t)member->member, "name",
                            student->person.name, "student_id", student->person.id, "group",
                            student->group ? student->group->name : NULL, "status",
                            course_class_status(course_class, index), "reason",
                            json_from_text(reason), "is_late", student->late == LATE_YES);
    json_object_update_new(
        row, json_pack("{si ss so sb ss? sb}", "attempt_count", (int)student_attempt_count(student),
                       "extension", extension, "total",
                       json_from_number(course_class_total(course_class, index)), "is_marked",
                       member->is_marked, "marked_by", member->marked_by, "has_open_regrade",
                       member->has_open_regrade));
    return row;
}

json_t *staff_pages_marks(const CourseAccess *access, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    g_autoptr(CourseClass) course_class =
        course_class_read(access, assignment, assignment->version, 0, error);
    if (!course_class || !course_class_mark_all(course_class, error)) {
        return NULL;
    }
    json_t *rows = json_array();
    for (size_t index = 0; index < course_class->members->len; index++) {
        json_array_append_new(rows, view_row(course_class, index));
    }
    return json_pack("{so so so}", "max_total",
                     json_from_number(assignment_max_score(&course_class->assignment)), "rows",
                     rows, "alike", alike_failures_list(course_class));
}

static json_t *list_counted_attempts(WorkView *view, GError **error)
{
    const Student *student = work_view_student(view);
    json_auto_t *details = json_array();
    for (int attempt = (int)student_attempt_count(student) - 1; attempt >= 0 && !*error;
         attempt--) {
        bool counts = student->status == MARK_MISSING && json_array_size(details) == 0;
        for (size_t task = 0; task < view->course_class->assignment.tasks->len; task++) {
            counts = counts || student->marks[task].attempt == attempt;
        }
        if (counts) {
            json_array_append_new(details, attempt_view_detail(view, attempt + 1, error));
        }
    }
    return *error ? NULL : json_incref(details);
}

/* It is read before all else, so that a change meanwhile makes the revision an old one. */
static json_t *read_state(const CourseAccess *access, gint64 member, GError **error)
{
    json_auto_t *rows = store_select_json(
        access->site->store, error,
        "SELECT coalesce(revision, 0) AS revision, (SELECT name FROM members WHERE id = claimed_by"
        "  AND id != ? AND claimed_ms > ?) AS claimed_by"
        " FROM (SELECT 1) LEFT JOIN works ON key ="
        " (SELECT work FROM assignment_students WHERE assignment = ? AND member = ?)",
        "iiii", access->viewer->id, access->now_ms - CLAIM_MS, access->assignment->key, member);
    return json_incref(json_array_get(rows, 0));
}

json_t *staff_pages_marking(const CourseAccess *access, gint64 member, GError **error)
{
    g_auto(WorkView) view = {0};
    json_auto_t *page = read_state(access, member, error);
    if (!page || !work_view_open(&view, access, member, true, error)) {
        return NULL;
    }
    json_auto_t *rubric = rubric_list(access, error);
    json_auto_t *marks = rubric ? work_view_marks(&view, error) : NULL;
    json_auto_t *attempts = marks ? attempt_view_list(&view, error) : NULL;
    json_auto_t *shown = attempts ? list_counted_attempts(&view, error) : NULL;
    json_auto_t *regrades = shown ? regrades_list(access, member, true, error) : NULL;
    if (!regrades) {
        return NULL;
    }
    const ClassMember *marked = course_class_member(view.course_class, view.index);
    json_object_update_new(page, json_pack("{s{sI ss} so sb ss? sb so}", "student", "id",
                                           (json_int_t)member, "name", view.work.name, "group",
                                           work_view_group(&view), "is_marked", marked->is_marked,
                                           "marked_by", marked->marked_by, "has_newer_attempt",
                                           marked->marked_by && !marked->is_marked, "set_score",
                                           json_from_number(marked->set_score)));
    json_object_update_new(page, json_pack("{sO sO sO sO sO}", "rubric", rubric, "marks", marks,
                                           "attempts", attempts, "shown_attempts", shown,
                                           "regrades", regrades));
    return json_incref(page);
}
