/* The marks that one submission earns from its verdicts, for everyone who shares it. */
#pragma once

#include "grading/answers/submission_answers.h"
#include "grading/judging/class_judge.h"
#include "grading/students/class_list.h"

/* The answer to one task that counts. `answer` and the verdict may be NULL. */
typedef struct {
    const StudentAnswer *answer;
    JudgedAnswer judged;
} CountedAnswer;

typedef struct {
    Student *students; /* those who share it, in the class list */
    size_t student_count;
    SubmissionAnswers answers;
    CountedAnswer *counted; /* by task */
} SubmissionMarks;

/* Gives `judged` the verdict on an answer: a new one, or one from earlier. */
typedef bool AnswerJudge(size_t attempt, size_t task, const StudentAnswer *answer, void *context,
                         JudgedAnswer *judged, GError **error);

/*
 * Asks for the verdicts that may count, and sets the marks of the student at `first` and of those
 * who share their work. final_marks.h completes them. Clear `marks` even after a failure.
 */
bool submission_marks_make(SubmissionMarks *marks, const ClassList *class_list, size_t first,
                           const Languages *languages, AnswerJudge *judge, void *context,
                           GError **error);

void submission_marks_clear(SubmissionMarks *marks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SubmissionMarks, submission_marks_clear)

void submission_marks_copy(const Assignment *assignment, const Student *from, Student *to);
