#include "site/course/views/attempt_view.h"

#include "base/json.h"
#include "base/notebook.h"
#include "base/saved_text.h"
#include "grading/answers/attempt_files.h"
#include "grading/marks/late_penalty.h"
#include "site/course/work/attempt.h"
#include "site/course/work/attempt_judging.h"

enum { MAX_SHOWN_FILE_BYTES = 256 * 1024 };

json_t *attempt_view_receipt(const CourseAccess *access, const StudentWork *work, gint64 number,
                             GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT time_ms, is_late, coalesce(m.name, ''), receipt,"
        " (SELECT json_group_array(name) FROM attempt_files WHERE attempt = a.id)"
        " FROM attempts a LEFT JOIN members m ON m.id = member WHERE work = ? AND number = ?",
        "ii", work->key, number);
    if (!store_next(rows, error)) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such attempt");
        return NULL;
    }
    gint64 time_ms = store_integer(rows, 0);
    SubmittedAttempt attempt = {.time = time_ms / 1000,
                                .flagged = store_integer(rows, 1) ? LATE_YES : LATE_NO};
    bool is_late =
        late_penalty_find(&access->assignment->rules, work->due, &attempt).late == LATE_YES;
    return json_pack("{sI so ss ss so sb sb sn s[]}", "number", (json_int_t)number, "time_ms",
                     time_ms ? json_integer(time_ms) : json_null(), "author", store_text(rows, 2),
                     "receipt", store_text(rows, 3), "file_names", store_json(rows, 4), "is_late",
                     is_late, "is_judged", false, "counts_for", "results");
}

/* Which attempt is the best is known from the secret tests. */
static json_t *list_counted_tasks(const WorkView *view, size_t attempt)
{
    const Assignment *assignment = &view->course_class->assignment;
    json_auto_t *names = json_array();
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        if (assignment->best_counts && work_view_level(view, task) == FEEDBACK_OF_SHOWN_TESTS) {
            return json_null();
        }
        if (work_view_student(view)->marks[task].attempt == (int)attempt) {
            json_array_append_new(names, json_from_text(assignment_task(assignment, task)->name));
        }
    }
    return json_incref(names);
}

/* Adds the detail too if `listed` has a list of `tasks`. */
static bool add_results(json_t *listed, WorkView *view, size_t attempt, GError **error)
{
    const CourseClass *course_class = view->course_class;
    gint64 id = student_attempt(work_view_student(view), attempt)->id;
    json_t *details = json_object_get(listed, "tasks");
    json_auto_t *summaries = json_array();
    for (size_t index = 0; index < course_class->assignment.tasks->len; index++) {
        const Task *task = assignment_task(&course_class->assignment, index);
        const StudentAnswer *answer = submission_answers_get(&view->marks.answers, attempt, index);
        FeedbackLevel level = work_view_level(view, index);
        g_auto(JudgedAnswer) judged = {0};
        if (!attempt_read_result(view->access->site, id, course_class->version->key, index, task,
                                 &judged, error)) {
            return false;
        }
        if (!judged.verdict && student_answer_can_be_judged(answer)) {
            json_array_clear(details);
            return true;
        }
        json_array_append_new(summaries,
                              task_feedback_summarise(task, answer, judged.verdict, level));
        if (!details) {
            continue;
        }
        json_array_append_new(details, task_feedback_make(task, answer, &judged, level));
        if (!judged.explanation && !course_class->version->trouble &&
            task_feedback_takes_explanation(judged.verdict, level)) {
            json_object_set_new(listed, "is_explaining", json_true());
        }
    }
    json_object_set(listed, "results", summaries);
    json_object_set_new(listed, "is_judged", json_true());
    return true;
}

static json_t *view_attempt(WorkView *view, size_t attempt, bool in_detail, GError **error)
{
    json_auto_t *listed =
        attempt_view_receipt(view->access, &view->work, (gint64)attempt + 1, error);
    if (!listed) {
        return NULL;
    }
    json_object_set_new(listed, "counts_for", list_counted_tasks(view, attempt));
    if (in_detail) {
        json_object_update_new(listed, json_pack("{s[] sb}", "tasks", "is_explaining", false));
    }
    return add_results(listed, view, attempt, error) ? json_incref(listed) : NULL;
}

json_t *attempt_view_list(WorkView *view, GError **error)
{
    json_auto_t *attempts = json_array();
    size_t count = student_attempt_count(work_view_student(view));
    for (size_t attempt = 0; attempt < count && !*error; attempt++) {
        json_array_append_new(attempts, view_attempt(view, attempt, false, error));
    }
    return *error ? NULL : json_incref(attempts);
}

/* A notebook is shown as the source that was judged. */
static json_t *view_text(const BundleFile *file)
{
    g_autoptr(Bundle) alone = bundle_new();
    bundle_put(alone, file->name, file->content);
    notebook_convert_all(alone);
    g_autoptr(GBytes) content = saved_text_clean(bundle_file(alone, 0)->content);
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size) ?: "";
    if (attempt_files_is_document(file->name) || size > MAX_SHOWN_FILE_BYTES ||
        memchr(data, '\0', size)) {
        return json_null();
    }
    g_autofree char *text = g_utf8_make_valid(data, (gssize)size);
    return json_string(text);
}

json_t *attempt_view_list_files(const Bundle *files)
{
    json_t *list = json_array();
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        json_array_append_new(list, json_pack("{so sI so}", "name", json_from_text(file->name),
                                              "size", (json_int_t)g_bytes_get_size(file->content),
                                              "text", view_text(file)));
    }
    return list;
}

json_t *attempt_view_detail(WorkView *view, gint64 number, GError **error)
{
    const Student *student = work_view_student(view);
    if (number < 1 || number > (gint64)student_attempt_count(student)) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no such attempt");
        return NULL;
    }
    gint64 id = student_attempt(student, number - 1)->id;
    json_auto_t *detail = view_attempt(view, number - 1, true, error);
    if (!detail) {
        return NULL;
    }
    g_autoptr(Bundle) files = attempt_read_files(view->access->site, id, error);
    if (!files && !error_is_users(*error)) {
        return NULL;
    }
    g_clear_error(error);
    json_object_set_new(detail, "files", attempt_view_list_files(files));
    if (json_is_true(json_object_get(detail, "is_explaining")) &&
        !attempt_judging_queue_explanation(view->access, id, error)) {
        return NULL;
    }
    return json_incref(detail);
}

GBytes *attempt_view_file(const CourseAccess *access, const StudentWork *work, gint64 number,
                          const char *name, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT content FROM attempts JOIN attempt_files ON attempt = id"
                     " WHERE work = ? AND number = ? AND name = ?",
                     "iis", work->key, number, name);
    if (!store_next(rows, error)) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such file");
        return NULL;
    }
    return store_bytes(rows, 0);
}
