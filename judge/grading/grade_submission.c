#include "grading/grade_submission.h"

#include "grading/marks/marks.h"
#include "grading/pages/feedback_page.h"
#include "report/json.h"

typedef struct {
    ClassJudge *class_judge;
    WorkerBoxes *boxes;
    const ClassList *class_list;
    Student *student;
    GPtrArray *answers; /* by attempt: of Pile by task, or NULL until it is read */
    json_t *lines;      /* for verdicts.jsonl */
} SubmissionGrading;

static const StudentAnswer *find_answer(const SubmissionGrading *submission, size_t attempt,
                                        size_t task)
{
    const ClassList *class_list = submission->class_list;
    if (!submission->answers->pdata[attempt]) {
        bool is_last = attempt + 1 == submission->answers->len;
        submission->answers->pdata[attempt] = student_answer_read_all(
            class_list->assignment, submission->class_judge->engine->languages,
            student_attempt(submission->student, attempt),
            is_last ? &submission->student->unused_files : NULL);
    }
    return &g_array_index((GArray *)submission->answers->pdata[attempt], StudentAnswer, task);
}

static json_t *add_verdict_line(const SubmissionGrading *submission, size_t task, size_t attempt,
                                const Verdict *verdict)
{
    json_t *line = json_from_verdict(verdict);
    const char *task_name = assignment_task(submission->class_list->assignment, task)->name;
    json_object_set_new(line, "task", json_from_text(task_name));
    json_object_set_new(line, "attempt", json_integer((int)attempt + 1));
    json_object_set_new(line, "counts", json_false());
    json_array_append_new(submission->lines, line);
    return line;
}

/* Judges the attempts at a task that may count, and sets the mark from the one that does. */
static bool choose_attempt(const SubmissionGrading *submission, size_t index,
                           CountedAnswer *counted, GError **error)
{
    const Assignment *assignment = submission->class_list->assignment;
    const Task *task = assignment_task(assignment, index);
    Mark *chosen = &submission->student->marks[index];
    json_t *chosen_line = NULL;
    *chosen = marks_missing();
    size_t attempt = submission->answers->len;
    while (attempt-- > 0 && marks_earlier_attempt_may_count(assignment, chosen)) {
        const StudentAnswer *answer = find_answer(submission, attempt, index);
        g_auto(JudgedAnswer) judged = {0};
        json_t *line = NULL;
        if (student_answer_can_be_judged(answer)) {
            if (!class_judge_judge(submission->class_judge, submission->boxes, index, answer,
                                   &judged, error)) {
                return false;
            }
            line = add_verdict_line(submission, index, attempt, judged.verdict);
        }
        Mark mark = marks_assess(assignment, task, submission->student, (int)attempt, answer,
                                 judged.verdict);
        if (!marks_prefer(task, &mark, chosen)) {
            mark_clear(&mark);
            continue;
        }
        mark_clear(chosen);
        *chosen = mark;
        chosen_line = line;
        judged_answer_clear(&counted->judged);
        *counted = (CountedAnswer){answer, judged};
        judged = (JudgedAnswer){0}; /* now owned by the caller */
    }
    json_object_set_new(chosen_line, "counts", json_true());
    return true;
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

static void free_answers(void *answers)
{
    if (answers) {
        g_array_unref(answers);
    }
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
    marks_conclude(class_list, &group);
    json_auto_t *view = feedback_page_view_of_group(class_list, &group, counted_answers);
    bool sent = feedback_zip_add(grading->zip, &group, view, error);
    student_clear(&group, tasks);
    return sent;
}

static bool conclude(const ClassGrading *grading, Student *student,
                     const CountedAnswer *counted_answers, GError **error)
{
    marks_conclude(grading->class_list, student);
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
static bool conclude_all(const ClassGrading *grading, Student *students, size_t count,
                         const CountedAnswer *counted_answers, GError **error)
{
    for (size_t index = 1; index < count; index++) {
        copy_marks(grading->class_list->assignment, students, &students[index]);
    }
    for (size_t index = 0; index < count; index++) {
        const Student *member = &students[index];
        /* Work under a group's name is answered once, and a member's own copy once each. */
        bool has_place = member->sharing == SHARING_NAMED ? index == 0 : member->own != NULL;
        if (has_place && feedback_zip_goes_to_group(grading->class_list, member) &&
            !send_to_group(grading, member, counted_answers, error)) {
            return false;
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (!conclude(grading, &students[index], counted_answers, error)) {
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
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(free_answers);
    g_ptr_array_set_size(answers, (int)student_attempt_count(students));
    json_auto_t *lines = json_array();
    g_autofree CountedAnswer *counted_answers = g_new0(CountedAnswer, tasks);
    SubmissionGrading submission = {
        grading->class_judge, boxes, class_list, students, answers, lines};
    bool marked = true;
    for (size_t task = 0; task < tasks && marked; task++) {
        marked = mark_task(&submission, task, &counted_answers[task], error);
    }
    if (marked) {
        marked = conclude_all(grading, students, count, counted_answers, error);
    }
    for (size_t index = 0; index < count; index++) {
        append_lines(verdicts, lines, students[index].person);
    }
    for (size_t task = 0; task < tasks; task++) {
        judged_answer_clear(&counted_answers[task].judged);
    }
    return marked;
}
