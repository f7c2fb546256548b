/*
 * From verdicts to marks: which attempt counts, when a person must look, and a student's total.
 * Nothing here runs or reads anything.
 */
#pragma once

#include "grading/answers/student_answer.h"
#include "grading/students/class_list.h"

/* The mark for a task before any attempt at it has been found. */
Mark marks_missing(void);

/* The mark for one attempt at a task. `verdict` is NULL if the answer could not be judged. */
Mark marks_assess(const Assignment *assignment, const Task *task, const Student *student,
                  int attempt, const StudentAnswer *answer, const Verdict *verdict);

/* The same for a dry run. What would be judged counts as 0, which settles no doubt. */
Mark marks_assess_unjudged(int attempt, const StudentAnswer *answer);

/*
 * Attempts are assessed from the latest back, for as long as an earlier one may count. `mark`
 * replaces `chosen`, which is of a later attempt, if it is preferred.
 */
bool marks_earlier_attempt_may_count(const Assignment *assignment, const Mark *chosen);
bool marks_prefer(const Task *task, const Mark *mark, const Mark *chosen);

/* Why a person must look at the chosen mark, unless an override settles it; NULL if nobody must. */
const char *marks_find_doubt(const ClassList *class_list, const Student *student,
                             const Mark *chosen);

/* Applies those doubts and the overrides, and sets the student's status, total and lateness. */
void marks_conclude(const ClassList *class_list, Student *student);

/* The names of the tasks that did not compile, with commas between; "" if there are none. */
char *marks_name_not_compiled(const Assignment *assignment, const Student *student);

/* Why the student needs a look, for the teacher; "" if they do not. */
char *marks_reason(const Assignment *assignment, const Student *student);
