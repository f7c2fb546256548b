/* From verdicts, times and the teacher's word to marks. Nothing here runs or reads anything. */
#pragma once

#include "classroom/roll.h"
#include "engine/verdict.h"

/* The mark for one attempt. It has `verdict`, or else `trouble`, or else it is missing. */
Mark marks_assess(const Assignment *assignment, const Task *task, const Student *student,
                  int handin, const Verdict *verdict, const char *trouble);

/* Where the best attempt counts: whether `mark` replaces `other`, which is of a later attempt. */
bool marks_prefer(const Task *task, const Mark *mark, const Mark *other);

/* Applies the overrides, and sets the student's own standing, score and lateness. */
void marks_conclude(const Assignment *assignment, Student *student);

/* The teacher's comments on a task or WHOLE_ASSIGNMENT, one a line; NULL if there are none. */
char *marks_comments(const Student *student, int task);

/* Why the student needs a look, for the teacher; "" if they do not. */
char *marks_reason(const Assignment *assignment, const Student *student);

/* To two decimals. */
double marks_round(double score);

/* The same as text, without needless zeros; "" if it is not a finite number. */
char *marks_format(double score);
