#include "site/course/views/work_view.h"

#include <math.h>

#include "base/json.h"
#include "grading/marks/final_marks.h"
#include "grading/marks/points.h"

bool work_view_open(WorkView *view, const CourseAccess *access, gint64 member, bool is_for_staff,
                    GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    *view = (WorkView){access, .is_for_staff = is_for_staff};
    if (!student_work_read(&view->work, access, assignment, member, error)) {
        return false;
    }
    view->is_released = student_work_is_released(&view->work, assignment, access->now_ms);
    view->course_class = course_class_read(access, assignment, assignment->version, member, error);
    if (!view->course_class) {
        return false;
    }
    const ClassList *class_list = view->course_class->class_list;
    view->index = course_class_find(view->course_class, member);
    size_t first = work_view_student(view)->submitter ? 0 : view->index;
    if (!course_class_mark_work(view->course_class, first, &view->marks, error)) {
        return false;
    }
    final_marks_compute(class_list, class_list_student(class_list, view->index));
    return true;
}

void work_view_clear(WorkView *view)
{
    submission_marks_clear(&view->marks);
    g_clear_pointer(&view->course_class, course_class_free);
    student_work_clear(&view->work);
}

const Student *work_view_student(const WorkView *view)
{
    return class_list_student(view->course_class->class_list, view->index);
}

FeedbackLevel work_view_level(const WorkView *view, size_t task)
{
    if (view->is_for_staff) {
        return FEEDBACK_IN_FULL;
    }
    const Problem *problem = assignment_task(&view->course_class->assignment, task)->problem;
    return task_feedback_choose_level(problem, view->access->assignment->shows_tests,
                                      view->is_released);
}

json_t *work_view_group(const WorkView *view)
{
    const ClassList *class_list = view->course_class->class_list;
    if (!view->work.group_name) {
        return json_null();
    }
    json_t *names = json_array();
    for (size_t index = 0; index < class_list->students->len; index++) {
        json_array_append_new(names,
                              json_from_text(class_list_student(class_list, index)->person.name));
    }
    return json_pack("{ss ss? so}", "name", view->work.group_name, "join_code",
                     view->work.join_code, "members", names);
}

static json_t *view_percent(double share)
{
    return json_from_number(isnan(share) ? 0 : points_round(share * 100));
}

static json_t *view_task_mark(const Task *task, const Mark *mark)
{
    bool has_doubt = mark->status == MARK_NEEDS_A_LOOK;
    return json_pack("{so ss so so so so so so}", "task", json_from_text(task->name), "status",
                     mark_status_name(mark->status), "attempt",
                     mark->attempt < 0 ? json_null() : json_integer(mark->attempt + 1), "earned",
                     json_from_number(points_round(mark->earned)), "score",
                     json_from_number(mark->teacher.before), "max_score",
                     json_from_number(task_max_score(task)), "penalty_percent",
                     view_percent(mark->penalty), "doubt",
                     has_doubt ? json_from_text(mark->doubt) : json_null());
}

static json_t *list_comments(const WorkView *view, GError **error)
{
    const CourseAccess *access = view->access;
    json_t *comments = store_select_json(
        access->site->store, error,
        "SELECT c.id, attempt, file, line, text, name AS author, ? OR author = ? AS is_changeable"
        " FROM mark_comments c JOIN members m ON m.id = author WHERE work = ? ORDER BY c.id",
        "dii", access->role == COURSE_TEACHER, access->viewer->id, view->work.key);
    for (size_t index = 0; index < json_array_size(comments); index++) {
        json_t *comment = json_array_get(comments, index);
        if (view->is_for_staff) {
            json_object_set(comment, "may_change", json_object_get(comment, "is_changeable"));
        } else {
            json_object_del(comment, "author");
        }
        json_object_del(comment, "is_changeable");
    }
    return comments;
}

json_t *work_view_marks(const WorkView *view, GError **error)
{
    const Assignment *assignment = &view->course_class->assignment;
    const Student *student = work_view_student(view);
    const ClassMember *member = course_class_member(view->course_class, view->index);
    json_auto_t *items =
        store_select_json(view->access->site->store, error,
                          "SELECT id, text, points FROM applied_items"
                          " JOIN rubric_items ON id = item WHERE work = ? ORDER BY id",
                          "i", view->work.key);
    json_t *comments = items ? list_comments(view, error) : NULL;
    if (!comments) {
        return NULL;
    }
    json_t *tasks = json_array();
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        json_array_append_new(
            tasks, view_task_mark(assignment_task(assignment, task), &student->marks[task]));
    }
    return json_pack("{so so sb sb so sO so so}", "total",
                     json_from_number(course_class_total(view->course_class, view->index)),
                     "max_total", json_from_number(assignment_max_score(assignment)), "is_excused",
                     student->is_excused, "is_set", !isnan(member->set_score), "tasks", tasks,
                     "items", items, "penalty_percent", view_percent(member->penalty), "comments",
                     comments);
}
