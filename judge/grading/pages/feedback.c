#include "grading/pages/feedback.h"

#include "base/file.h"
#include "grading/pages/listing.h"
#include "grading/pages/pages.h"
#include "grading/pages/view.h"
#include "report/json.h"
#include "grading/marks/teacher_marks.h"

FILE_EMBED(PAGE_FEEDBACK, "judge/grading/pages/web/feedback.html");

enum { LISTED_MEMBERS = 10 };

static json_t *list_sources(const Work *work)
{
    g_autoptr(GArray) highlights = g_array_new(FALSE, FALSE, sizeof(Highlight));
    const Bundle *files = work->pile ? work->pile->files : NULL;
    json_t *fault = json_object_get(work->exam.explanation, "fault");
    unsigned line = json_integer_value(json_object_get(fault, "line"));
    for (unsigned index = 0; files && index < files->len; index++) {
        Highlight highlight = {index, line, line, 1};
        if (g_strcmp0(json_string_value(json_object_get(fault, "file")),
                      bundle_file(files, index)->name) == 0) {
            g_array_append_val(highlights, highlight);
        }
    }
    return files ? listing_make(files, highlights) : json_array();
}

static char *format_time(const Assignment *assignment, gint64 time)
{
    g_autoptr(GDateTime) universal = g_date_time_new_from_unix_utc(time);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(universal, assignment->zone);
    return g_date_time_format(local, "%Y-%m-%d %H:%M");
}

/* Which attempt counts, and for late work when it came; NULL if there is nothing to say. */
static char *describe_attempt(const Assignment *assignment, const Student *student,
                              const Mark *mark)
{
    size_t attempts = student_handin_count(student);
    if (mark->handin < 0 || attempts == 0) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    gint64 time = student_handin(student, mark->handin)->time;
    if (attempts > 1) {
        g_string_append_printf(text, "Attempt %d of %zu counts. ", mark->handin + 1, attempts);
    }
    if (mark->late == LATE_YES && time && student->due) {
        g_autofree char *handed_in = format_time(assignment, time);
        g_autofree char *due = format_time(assignment, student->due);
        g_string_append_printf(text, "It was handed in at %s, and due at %s.", handed_in, due);
    }
    g_strchomp(text->str);
    return g_string_free(text, text->len == 0);
}

static json_t *view_task(const ClassList *roll, const Student *student, size_t index,
                         const Work *work)
{
    const Task *task = assignment_task(roll->assignment, index);
    const Mark *mark = &student->marks[index];
    const Verdict *verdict = work->exam.verdict;
    bool was_judged = verdict && !verdict->refusal && verdict->code != VERDICT_JE;
    bool is_penalised = mark->penalty > 0 && !mark->teacher.is_set;
    g_autofree char *override = marks_describe_override(mark->teacher);
    double own_max = task->problem->root->scoring.max_score;
    bool is_scaled = was_judged && own_max != task_max_score(task);
    g_autofree char *attempt = describe_attempt(roll->assignment, student, mark);
    g_autofree char *comments = marks_comments(student, (int)index);
    json_t *view = json_object();
    page_put(view, "place", json_integer((int)index));
    page_put(view, "name", json_from_text(task->name));
    page_put(view, "standing", page_standing(mark->standing));
    page_put(view, "score", page_score(mark->score));
    page_put(view, "max_score", page_score(task_max_score(task)));
    page_put(view, "before", page_score(mark->earned));
    page_put(view, "penalty", page_score(is_penalised ? mark->penalty * 100 : NAN));
    page_put(view, "override", json_from_text(override));
    page_put(view, "attempt", json_from_text(attempt));
    page_put(view, "unscaled_max", page_score(is_scaled ? own_max : NAN));
    page_put(view, "missing", json_boolean(mark->standing == STANDING_MISSING));
    page_put(view, "trouble",
             json_from_text(mark->standing == STANDING_DOUBTFUL ? mark->trouble : NULL));
    page_put(view, "comments", json_from_text(comments));
    page_put(view, "verdict", was_judged ? view_verdict(verdict) : json_false());
    page_put(view, "verdict_is_remembered", json_boolean(mark->is_remembered));
    page_put(view, "explanation", json_incref(work->exam.explanation) ?: json_false());
    page_put(view, "explanation_is_remembered", json_boolean(work->exam.explanation_is_remembered));
    page_put(view, "files", list_sources(work));
    return view;
}

static json_t *list_members(const ClassList *roll, const StudentGroup *group)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; group && index < MIN(group->rows->len, LISTED_MEMBERS); index++) {
        Person member = sheet_person(roll->roster, g_array_index(group->rows, int, index));
        g_string_append_printf(names, "%s%s", index > 0 ? "; " : "",
                               *member.name ? member.name : member.id);
    }
    if (group && group->rows->len > LISTED_MEMBERS) {
        g_string_append_printf(names, " and %u more", group->rows->len - LISTED_MEMBERS);
    }
    return json_from_text(names->str);
}

json_t *feedback_view(const ClassList *roll, const Student *student, const Work *works)
{
    const Assignment *assignment = roll->assignment;
    json_t *tasks = json_array();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        json_array_append_new(tasks, view_task(roll, student, index, &works[index]));
    }
    g_autofree char *comments = marks_comments(student, WHOLE_ASSIGNMENT);
    const StudentGroup *group = student_shared_group(student);
    g_autofree char *override = marks_describe_override(student->teacher);
    json_t *view = json_object();
    page_put(view, "assignment", json_from_text(assignment->title));
    page_put(view, "student", json_from_text(student->person.name));
    page_put(view, "total", page_score(student->score));
    page_put(view, "max_total", page_score(assignment_max_score(assignment)));
    page_put(view, "remarks", json_from_text(comments));
    page_put(view, "late", json_boolean(student->late == LATE_YES));
    page_put(view, "tasks", tasks);
    page_put(view, "total_override", json_from_text(override));
    page_put(view, "excused", json_boolean(class_list_is_excused(roll, student)));
    page_put(view, "group", json_from_text(group ? group->name : NULL));
    page_put(view, "members", list_members(roll, group));
    return view;
}

json_t *feedback_view_of_group(const ClassList *roll, const Student *group, const Work *works)
{
    json_t *view = feedback_view(roll, group, works);
    page_put(view, "is_for_group", json_true());
    return view;
}

GBytes *feedback_as_page(json_t *view)
{
    return page_render(PAGE_FEEDBACK, json_incref(view));
}
