#include "grading/grade_submission.h"

#include "grading/marks/attempt_choice.h"
#include "grading/marks/final_marks.h"
#include "grading/pages/feedback_page.h"
#include "report/json.h"

typedef struct {
    ClassJudge *class_judge;
    WorkerBoxes *boxes;
    Student *student;
    SubmissionAnswers *answers;
    json_t *lines; /* for verdicts.jsonl */
} SubmissionGrading;

typedef struct {
    JudgedAnswer judged;
    json_t *line; /* borrowed from the submission's; NULL if the attempt was not judged */
} JudgedAttempt;

typedef struct {
    const SubmissionGrading *submission;
    size_t task;
    JudgedAttempt *attempts;
} TaskGrading;

static json_t *add_verdict_line(const SubmissionGrading *submission, size_t task, size_t attempt,
                                const Verdict *verdict)
{
    json_t *line = json_from_verdict(verdict);
    const char *task_name = assignment_task(submission->class_judge->assignment, task)->name;
    json_object_set_new(line, "task", json_from_text(task_name));
    json_object_set_new(line, "attempt", json_integer((int)attempt + 1));
    json_object_set_new(line, "counts", json_false());
    json_array_append_new(submission->lines, line);
    return line;
}

static const Verdict *judge_attempt(size_t attempt, const StudentAnswer *answer, void *context,
                                    GError **error)
{
    const TaskGrading *grading = context;
    const SubmissionGrading *submission = grading->submission;
    JudgedAttempt *result = &grading->attempts[attempt];
    if (!class_judge_judge(submission->class_judge, submission->boxes, grading->task, answer,
                           &result->judged, error)) {
        return NULL;
    }
    result->line = add_verdict_line(submission, grading->task, attempt, result->judged.verdict);
    return result->judged.verdict;
}

/* Judges the attempts at a task that may count, and keeps the verdict of the one that does. */
static bool choose_attempt(const SubmissionGrading *submission, size_t task, CountedAnswer *counted,
                           GError **error)
{
    SubmissionAnswers *answers = submission->answers;
    Mark *mark = &submission->student->marks[task];
    g_autofree JudgedAttempt *attempts = g_new0(JudgedAttempt, answers->attempt_count);
    TaskGrading grading = {submission, task, attempts};
    bool is_chosen = attempt_choice_make(submission->student, answers, task, judge_attempt,
                                         &grading, mark, error);
    for (size_t attempt = 0; attempt < answers->attempt_count; attempt++) {
        if ((int)attempt == mark->attempt) {
            counted->answer = submission_answers_get(answers, attempt, task);
            counted->judged = attempts[attempt].judged;
            json_object_set_new(attempts[attempt].line, "counts", json_true());
        } else {
            judged_answer_clear(&attempts[attempt].judged);
        }
    }
    return is_chosen;
}

static bool mark_task(const SubmissionGrading *submission, size_t task, CountedAnswer *counted,
                      GError **error)
{
    if (!choose_attempt(submission, task, counted, error)) {
        return false;
    }
    const StudentAnswer *answer = counted->answer;
    if (answer && answer->language) {
        submission->student->marks[task].fingerprints =
            fingerprints_take(answer->files, answer->language);
    }
    if (!counted->judged.verdict) {
        return true;
    }
    return class_judge_explain(submission->class_judge, submission->boxes, task, answer,
                               &counted->judged, error);
}

static void copy_marks(const Assignment *assignment, const Student *from, Student *to)
{
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        size_t tests = assignment_task(assignment, task)->problem->tests->len;
        to->marks[task] = mark_copy(&from->marks[task], tests);
    }
}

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
    copy_marks(class_list->assignment, member, &group);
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

/* `students` are the `count` who share the work, of whom the first has been judged. */
static bool finish_students(const ClassGrading *grading, Student *students, size_t count,
                            const CountedAnswer *counted_answers, GError **error)
{
    for (size_t index = 1; index < count; index++) {
        copy_marks(grading->class_list->assignment, students, &students[index]);
    }
    for (size_t index = 0; index < count; index++) {
        const Student *member = &students[index];
        /* Work under a group's name gets feedback once, and so does each member's own copy. */
        bool takes_feedback = member->sharing == SHARING_NAMED ? index == 0 : member->own != NULL;
        if (takes_feedback && feedback_zip_goes_to_group(grading->class_list, member) &&
            !send_to_group(grading, member, counted_answers, error)) {
            return false;
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (!finish_student(grading, &students[index], counted_answers, error)) {
            return false;
        }
    }
    return true;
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
    const ClassList *class_list = grading->class_list;
    Student *students = class_list_student(class_list, first);
    size_t count = class_list_count_sharers(class_list, first);
    size_t tasks = class_list->assignment->tasks->len;
    g_auto(SubmissionAnswers) answers = submission_answers_make(
        class_list->assignment, grading->class_judge->engine->languages, students->submitter);
    json_auto_t *lines = json_array();
    g_autofree CountedAnswer *counted_answers = g_new0(CountedAnswer, tasks);
    SubmissionGrading submission = {grading->class_judge, boxes, students, &answers, lines};
    bool marked = true;
    for (size_t task = 0; task < tasks && marked; task++) {
        marked = mark_task(&submission, task, &counted_answers[task], error);
    }
    students->unused_files = g_steal_pointer(&answers.unused_files);
    if (marked) {
        marked = finish_students(grading, students, count, counted_answers, error);
    }
    for (size_t index = 0; index < count; index++) {
        append_lines(verdicts, lines, students[index].person);
    }
    for (size_t task = 0; task < tasks; task++) {
        judged_answer_clear(&counted_answers[task].judged);
    }
    return marked;
}
