#include "grading/grade_submission.h"

#include "grading/marks/final_marks.h"
#include "grading/pages/feedback_page.h"
#include "report/json.h"

typedef struct {
    ClassJudge *class_judge;
    WorkerBoxes *boxes;
    json_t *lines; /* for verdicts.jsonl */
} SubmissionJudging;

/* Feedback that a whole group receives leaves out the overrides and comments for one member. */
static bool send_to_group(const ClassGrading *grading, const Student *member,
                          const CountedAnswer *counted_answers, GError **error)
{
    const ClassList *class_list = grading->class_list;
    size_t tasks = class_list->assignment->tasks->len;
    Student group = *member;
    group.person =
        student_shared_group(member) ? student_author(member) : member->submitter->person;
    group.row = -1;
    group.page = NULL;
    group.unused_files = NULL;
    group.marks = g_new0(Mark, tasks);
    group.overrides = g_ptr_array_new();
    for (size_t index = 0; index < member->overrides->len; index++) {
        Override *override = member->overrides->pdata[index];
        if (student_shared_group(member) && class_list_is_group(class_list, override->person)) {
            g_ptr_array_add(group.overrides, override);
        }
    }
    submission_marks_copy(class_list->assignment, member, &group);
    final_marks_compute(class_list, &group);
    json_auto_t *view = feedback_page_view_of_group(class_list, &group, counted_answers);
    bool sent = feedback_zip_add(grading->zip, &group, view, error);
    student_clear(&group, tasks);
    return sent;
}

/* Completes one student's marks, and writes their feedback. */
static bool finish_student(const ClassGrading *grading, Student *student,
                           const CountedAnswer *counted_answers, GError **error)
{
    final_marks_compute(grading->class_list, student);
    json_auto_t *view = feedback_page_view(grading->class_list, student, counted_answers);
    g_autoptr(GBytes) page = feedback_page_render(view);
    if (!output_folder_write(grading->class_judge->output, student->page, page, error)) {
        return false;
    }
    if (feedback_zip_goes_to_group(grading->class_list, student)) {
        return true;
    }
    return feedback_zip_add(grading->zip, student, view, error);
}

bool grade_submission_finish(const ClassGrading *grading, const SubmissionMarks *marks,
                             GError **error)
{
    Student *students = marks->students;
    for (size_t task = 0; task < grading->class_list->assignment->tasks->len; task++) {
        const StudentAnswer *answer = marks->counted[task].answer;
        if (answer && answer->language) {
            students->marks[task].fingerprints = fingerprints_take(answer->files, answer->language);
        }
    }
    for (size_t index = 0; index < marks->student_count; index++) {
        const Student *member = &students[index];
        /* Work under a group's name gets feedback once, and so does each member's own copy. */
        bool takes_feedback = member->sharing == SHARING_NAMED ? index == 0 : member->own != NULL;
        if (takes_feedback && feedback_zip_goes_to_group(grading->class_list, member) &&
            !send_to_group(grading, member, marks->counted, error)) {
            return false;
        }
    }
    for (size_t index = 0; index < marks->student_count; index++) {
        if (!finish_student(grading, &students[index], marks->counted, error)) {
            return false;
        }
    }
    return true;
}

static bool judge_answer(size_t attempt, size_t task, const StudentAnswer *answer, void *context,
                         JudgedAnswer *judged, GError **error)
{
    const SubmissionJudging *judging = context;
    if (!class_judge_judge(judging->class_judge, judging->boxes, task, answer, judged, error)) {
        return false;
    }
    json_t *line = json_from_verdict(judged->verdict);
    const char *task_name = assignment_task(judging->class_judge->assignment, task)->name;
    json_object_set_new(line, "task", json_from_text(task_name));
    json_object_set_new(line, "attempt", json_integer((int)attempt + 1));
    json_object_set_new(line, "counts", json_false());
    json_array_append_new(judging->lines, line);
    return true;
}

static void flag_counted_line(const json_t *lines, const Task *task, const Mark *mark)
{
    json_auto_t *name = json_from_text(task->name);
    for (size_t index = 0; index < json_array_size(lines); index++) {
        json_t *line = json_array_get(lines, index);
        if (json_equal(json_object_get(line, "task"), name) &&
            json_integer_value(json_object_get(line, "attempt")) == mark->attempt + 1) {
            json_object_set_new(line, "counts", json_true());
        }
    }
}

static void append_lines(GString *verdicts, const json_t *lines, Person person)
{
    for (size_t index = 0; index < json_array_size(lines); index++) {
        json_t *line = json_array_get(lines, index);
        json_object_set_new(line, "student", json_from_text(person.name));
        json_object_set_new(line, "student_id", json_from_text(person.id));
        json_append_line(verdicts, line);
    }
}

bool grade_submission(const ClassGrading *grading, WorkerBoxes *boxes, size_t first,
                      GString *verdicts, GError **error)
{
    ClassJudge *class_judge = grading->class_judge;
    const Assignment *assignment = grading->class_list->assignment;
    json_auto_t *lines = json_array();
    g_auto(SubmissionMarks) marks = {0};
    if (!submission_marks_make(&marks, grading->class_list, first, class_judge->engine->languages,
                               judge_answer, &(SubmissionJudging){class_judge, boxes, lines},
                               error)) {
        return false;
    }
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        CountedAnswer *counted = &marks.counted[task];
        flag_counted_line(lines, assignment_task(assignment, task), &marks.students->marks[task]);
        if (counted->judged.verdict &&
            !class_judge_explain(class_judge, boxes, task, counted->answer, &counted->judged,
                                 error)) {
            return false;
        }
    }
    for (size_t index = 0; index < marks.student_count; index++) {
        append_lines(verdicts, lines, marks.students[index].person);
    }
    return grade_submission_finish(grading, &marks, error);
}
