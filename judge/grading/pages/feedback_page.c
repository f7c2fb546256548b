#include "grading/pages/feedback_page.h"

#include "base/date_time.h"
#include "base/file.h"
#include "grading/marks/teacher_marks.h"
#include "grading/pages/page.h"
#include "grading/pages/source_listing.h"
#include "grading/pages/student_view.h"
#include "report/json.h"

FILE_EMBED(PAGE_FEEDBACK, "judge/grading/pages/web/feedback.html");

enum { LISTED_MEMBERS = 10 };

static json_t *list_sources(const CountedAnswer *counted)
{
    g_autoptr(GArray) highlights = g_array_new(FALSE, FALSE, sizeof(LineHighlight));
    const Bundle *files = counted->answer ? counted->answer->files : NULL;
    json_t *fault = json_object_get(counted->judged.explanation, "fault");
    unsigned line = json_integer_value(json_object_get(fault, "line"));
    for (unsigned index = 0; files && index < files->len; index++) {
        LineHighlight highlight = {index, line, line, 1};
        if (g_strcmp0(json_string_value(json_object_get(fault, "file")),
                      bundle_file(files, index)->name) == 0) {
            g_array_append_val(highlights, highlight);
        }
    }
    return files ? source_listing_make(files, highlights) : json_array();
}

static char *format_time(const Assignment *assignment, gint64 time)
{
    return date_time_format(time, assignment->zone, "%Y-%m-%d %H:%M");
}

/* Which attempt counts, and for late work when it came; NULL if there is nothing to say. */
static char *describe_attempt(const Assignment *assignment, const Student *student,
                              const Mark *mark)
{
    size_t attempts = student_attempt_count(student);
    if (mark->attempt < 0 || attempts == 0) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    gint64 time = student_attempt(student, mark->attempt)->time;
    if (attempts > 1) {
        g_string_append_printf(text, "Attempt %d of %zu counts. ", mark->attempt + 1, attempts);
    }
    if (mark->late == LATE_YES && time && student->due) {
        g_autofree char *handed_in = format_time(assignment, time);
        g_autofree char *due = format_time(assignment, student->due);
        g_string_append_printf(text, "It was handed in at %s, and due at %s.", handed_in, due);
    }
    g_strchomp(text->str);
    return g_string_free(text, text->len == 0);
}

static json_t *view_task(const ClassList *class_list, const Student *student, size_t index,
                         const CountedAnswer *counted)
{
    const Task *task = assignment_task(class_list->assignment, index);
    const Mark *mark = &student->marks[index];
    const Verdict *verdict = counted->judged.verdict;
    bool was_judged = verdict && !verdict_is_undecided(verdict);
    bool is_penalised = mark->penalty > 0 && !mark->teacher.is_set;
    g_autofree char *override = teacher_marks_describe(mark->teacher);
    double own_max = task->problem->root->scoring.max_score;
    bool is_scaled = was_judged && own_max != task_max_score(task);
    g_autofree char *attempt = describe_attempt(class_list->assignment, student, mark);
    g_autofree char *comments = teacher_marks_comments(student, (int)index);
    json_t *view = json_object();
    page_put(view, "place", json_integer((int)index));
    page_put(view, "name", json_from_text(task->name));
    page_put(view, "status", page_status(mark->status));
    page_put(view, "score", page_score(mark->score));
    page_put(view, "max_score", page_score(task_max_score(task)));
    page_put(view, "before", page_score(mark->earned));
    page_put(view, "penalty", page_score(is_penalised ? mark->penalty * 100 : NAN));
    page_put(view, "override", json_from_text(override));
    page_put(view, "attempt", json_from_text(attempt));
    page_put(view, "unscaled_max", page_score(is_scaled ? own_max : NAN));
    page_put(view, "missing", json_boolean(mark->status == MARK_MISSING));
    page_put(view, "doubt", json_from_text(mark->status == MARK_NEEDS_A_LOOK ? mark->doubt : NULL));
    page_put(view, "comments", json_from_text(comments));
    page_put(view, "verdict", was_judged ? student_view_verdict(verdict) : json_false());
    page_put(view, "verdict_is_remembered", json_boolean(mark->is_remembered));
    page_put(view, "explanation", json_incref(counted->judged.explanation) ?: json_false());
    page_put(view, "explanation_is_remembered",
             json_boolean(counted->judged.explanation_is_remembered));
    page_put(view, "files", list_sources(counted));
    return view;
}

static json_t *list_members(const ClassList *class_list, const StudentGroup *group)
{
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count = 0;
    for (size_t index = 0; group && index < class_list->students->len; index++) {
        const Student *member = class_list_student(class_list, index);
        if (member->group == group && ++count <= LISTED_MEMBERS) {
            g_string_append_printf(names, "%s%s", count > 1 ? "; " : "",
                                   *member->person.name ? member->person.name : member->person.id);
        }
    }
    if (count > LISTED_MEMBERS) {
        g_string_append_printf(names, " and %u more", count - LISTED_MEMBERS);
    }
    return json_from_text(names->str);
}

json_t *feedback_page_view(const ClassList *class_list, const Student *student,
                           const CountedAnswer *counted_answers)
{
    const Assignment *assignment = class_list->assignment;
    json_t *tasks = json_array();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        json_array_append_new(tasks,
                              view_task(class_list, student, index, &counted_answers[index]));
    }
    g_autofree char *comments = teacher_marks_comments(student, WHOLE_ASSIGNMENT);
    const StudentGroup *group = student_shared_group(student);
    g_autofree char *override = teacher_marks_describe(student->teacher);
    json_t *view = json_object();
    page_put(view, "assignment", json_from_text(assignment->title));
    page_put(view, "student", json_from_text(student->person.name));
    page_put(view, "total", page_score(student->score));
    page_put(view, "max_total", page_score(assignment_max_score(assignment)));
    page_put(view, "remarks", json_from_text(comments));
    page_put(view, "late", json_boolean(student->late == LATE_YES));
    page_put(view, "tasks", tasks);
    page_put(view, "total_override", json_from_text(override));
    page_put(view, "excused", json_boolean(class_list_is_excused(class_list, student)));
    page_put(view, "group", json_from_text(group ? group->name : NULL));
    page_put(view, "members", list_members(class_list, group));
    return view;
}

json_t *feedback_page_view_of_group(const ClassList *class_list, const Student *group,
                                    const CountedAnswer *counted_answers)
{
    json_t *view = feedback_page_view(class_list, group, counted_answers);
    page_put(view, "is_for_group", json_true());
    return view;
}

GBytes *feedback_page_render(json_t *view)
{
    return page_render(PAGE_FEEDBACK, json_incref(view));
}
