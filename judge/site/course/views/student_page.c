#include "site/course/views/student_page.h"

#include "base/gather.h"
#include "base/json.h"
#include "grading/marks/late_penalty.h"
#include "grading/marks/points.h"
#include "site/course/assignment_settings.h"
#include "site/course/marks/regrades.h"
#include "site/course/views/attempt_view.h"
#include "site/course/views/course_view.h"
#include "site/course/work/attempt.h"
#include "site/course/work/attempt_judging.h"

static json_t *list_tasks(const AssignmentVersion *version)
{
    const Assignment *assignment = version->assignment;
    json_t *tasks = json_array();
    for (size_t place = 0; place < assignment->tasks->len; place++) {
        const Task *task = assignment_task(assignment, place);
        const PublicProblem *shown = version->public_problems->pdata[place];
        bool takes_any_name = assignment->tasks->len == 1 && !task->files && !task->tested_files[0];
        g_autofree char *names = takes_any_name ? NULL : task_name_files(task, " or ");
        json_t *view =
            json_pack("{si so ss so so}", "place", (int)place, "task", json_from_text(task->name),
                      "name", shown->title, "max_score", json_from_number(task_max_score(task)),
                      "file_names", names ? json_from_text(names) : json_null());
        json_object_update_missing(view, shown->page);
        json_array_append_new(tasks, view);
    }
    return tasks;
}

static json_t *list_languages(const Site *site)
{
    json_t *languages = json_array();
    for (size_t index = 0; index < site->config->languages->len; index++) {
        const Language *language = site->config->languages->pdata[index];
        json_t *extensions = json_array();
        for (char **extension = language->extensions; *extension; extension++) {
            json_array_append_new(extensions, json_from_text(*extension));
        }
        json_array_append_new(languages, json_pack("{ss ss so}", "id", language->id, "name",
                                                   language->name, "extensions", extensions));
    }
    return languages;
}

static json_t *list_solutions(const WorkView *view)
{
    const AssignmentVersion *version = view->course_class->version;
    json_t *solutions = json_array();
    for (size_t task = 0;
         view->access->assignment->shows_solution && task < version->assignment->tasks->len;
         task++) {
        const char *path = version->class_judge.solvers[task].path;
        g_autoptr(Bundle) files = path ? gather(path, GATHER_TRUSTED, NULL) : NULL;
        if (files) {
            const char *name = assignment_task(version->assignment, task)->name;
            json_array_append_new(solutions, json_pack("{so so}", "task", json_from_text(name),
                                                       "files", attempt_view_list_files(files)));
        }
    }
    return solutions;
}

static json_t *view_released_marks(const WorkView *view, GError **error)
{
    if (!view->is_released) {
        return json_null();
    }
    json_t *marks = work_view_marks(view, error);
    json_object_set_new(marks, "solutions", list_solutions(view));
    return marks;
}

static json_t *view_rules(const WorkView *view)
{
    const CourseAccess *access = view->access;
    const CourseAssignment *assignment = access->assignment;
    const StudentWork *work = &view->work;
    SubmittedAttempt now = {.time = access->now_ms / 1000, .flagged = LATE_NO};
    double share = late_penalty_find(&assignment->rules, work->due, &now).share;
    g_autofree char *refusal = student_work_find_refusal(work, access);
    int left = MAX((int)assignment->max_attempts - (int)work->used_attempts, 0);
    return json_pack(
        "{so so sb so ss? si si}", "late", assignment_settings_view_late(&assignment->rules.late),
        "penalty_percent", json_from_number(points_round(share * 100)), "best_counts",
        assignment->rules.best_counts, "attempts_left",
        assignment->max_attempts && !work->is_trial ? json_integer(left) : json_null(), "refusal",
        refusal, "max_upload_kib", MAX_ATTEMPT_KIB, "group_size", (int)assignment->group_size);
}

json_t *student_page_make(const CourseAccess *access, gint64 member, GError **error)
{
    g_auto(WorkView) view = {0};
    if (!work_view_open(&view, access, member, false, error) ||
        (view.work.key && !attempt_judging_queue_waiting(access, view.work.key, error))) {
        return NULL;
    }
    json_auto_t *attempts = attempt_view_list(&view, error);
    json_auto_t *marks = attempts ? view_released_marks(&view, error) : NULL;
    json_auto_t *regrades = marks ? regrades_list(access, member, false, error) : NULL;
    if (!regrades) {
        return NULL;
    }
    json_t *page = course_view_assignment(access, access->assignment, &view.work);
    json_object_update_new(page, view_rules(&view));
    json_object_update_new(
        page, json_pack("{sI ss? so so sO so sO sO}", "now_ms", (json_int_t)site_now_ms(),
                        "student_name", member == access->viewer->id ? NULL : view.work.name,
                        "tasks", list_tasks(view.course_class->version), "languages",
                        list_languages(access->site), "attempts", attempts, "group",
                        work_view_group(&view), "marks", marks, "regrades", regrades));
    return page;
}
