#include "grading/marks/submission_marks.h"

#include "grading/marks/attempt_choice.h"

typedef struct {
    AnswerJudge *judge;
    void *context;
    size_t task;
    JudgedAnswer *attempts;
} TaskMarking;

static const Verdict *judge_attempt(size_t attempt, const StudentAnswer *answer, void *context,
                                    GError **error)
{
    const TaskMarking *marking = context;
    JudgedAnswer *judged = &marking->attempts[attempt];
    if (!marking->judge(attempt, marking->task, answer, marking->context, judged, error)) {
        return NULL;
    }
    return judged->verdict;
}

/* Keeps the verdict of the attempt that counts. */
static bool choose_attempt(SubmissionMarks *marks, TaskMarking marking, GError **error)
{
    SubmissionAnswers *answers = &marks->answers;
    Mark *mark = &marks->students->marks[marking.task];
    g_autofree JudgedAnswer *attempts = g_new0(JudgedAnswer, answers->attempt_count);
    marking.attempts = attempts;
    bool is_chosen = attempt_choice_make(marks->students, answers, marking.task, judge_attempt,
                                         &marking, mark, error);
    for (size_t attempt = 0; attempt < answers->attempt_count; attempt++) {
        if ((int)attempt == mark->attempt) {
            marks->counted[marking.task] = (CountedAnswer){
                submission_answers_get(answers, attempt, marking.task), attempts[attempt]};
        } else {
            judged_answer_clear(&attempts[attempt]);
        }
    }
    return is_chosen;
}

void submission_marks_copy(const Assignment *assignment, const Student *from, Student *to)
{
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        size_t tests = assignment_task(assignment, task)->problem->tests->len;
        to->marks[task] = mark_copy(&from->marks[task], tests);
    }
}

bool submission_marks_make(SubmissionMarks *marks, const ClassList *class_list, size_t first,
                           const Languages *languages, AnswerJudge *judge, void *context,
                           GError **error)
{
    const Assignment *assignment = class_list->assignment;
    Student *students = class_list_student(class_list, first);
    *marks = (SubmissionMarks){
        .students = students,
        .student_count = class_list_count_sharers(class_list, first),
        .answers = submission_answers_make(assignment, languages, students->submitter),
        .counted = g_new0(CountedAnswer, assignment->tasks->len),
    };
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        if (!choose_attempt(marks, (TaskMarking){judge, context, task, NULL}, error)) {
            return false;
        }
    }
    students->unused_files = g_steal_pointer(&marks->answers.unused_files);
    for (size_t index = 1; index < marks->student_count; index++) {
        submission_marks_copy(assignment, students, &students[index]);
    }
    return true;
}

void submission_marks_clear(SubmissionMarks *marks)
{
    if (!marks->counted) {
        return;
    }
    for (size_t task = 0; task < marks->answers.assignment->tasks->len; task++) {
        judged_answer_clear(&marks->counted[task].judged);
    }
    g_clear_pointer(&marks->counted, g_free);
    submission_answers_clear(&marks->answers);
}
