/* From verdicts, times and the teacher's word to marks. Nothing here runs or reads anything. */
#pragma once

#include "engine/verdict.h"
#include "grading/class_list.h"

/* The mark for one attempt. `trouble` puts it in doubt; without that or `verdict` it is missing. */
Mark marks_assess(const Assignment *assignment, const Task *task, const Student *student,
                  int handin, const Verdict *verdict, const char *trouble);

/* Where the best attempt counts: whether `mark` replaces `other`, which is of a later attempt. */
bool marks_prefer(const Task *task, const Mark *mark, const Mark *other);

/* Applies the overrides, and sets the student's own standing, score and lateness. */
void marks_conclude(const ClassList *roll, Student *student);

bool marks_is_teachers(TeacherMark teacher);

/* "set by the teacher, in place of 4" or "2 added by the teacher"; NULL if there is no override. */
char *marks_describe_override(TeacherMark teacher);

/* All of a student's overrides, or all their comments, one a line; NULL if there are none. */
char *marks_join_overrides(const Assignment *assignment, const Student *student);
char *marks_join_comments(const Assignment *assignment, const Student *student);

/* The teacher's comments on a task or WHOLE_ASSIGNMENT, one a line; NULL if there are none. */
char *marks_comments(const Student *student, int task);

/* The names of the tasks that did not compile, with commas between; "" if there are none. */
char *marks_name_not_compiled(const Assignment *assignment, const Student *student);

/* Why the student needs a look, for the teacher; "" if they do not. */
char *marks_reason(const Assignment *assignment, const Student *student);

/* To two decimals. */
double marks_round(double score);

/* The same as text, without needless zeros; "" if it is not a finite number. */
char *marks_format(double score);
