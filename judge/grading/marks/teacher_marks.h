/* Applying the teacher's overrides to a student's marks, and putting them and comments in words. */
#pragma once

#include "grading/students/student.h"

/*
 * Changes `*score` by the student's overrides for `task`, which may be WHOLE_ASSIGNMENT.
 * `with_whole` adds those for the whole assignment, for one that has a single task.
 */
TeacherMark teacher_marks_apply(const Student *student, int task, bool with_whole, double *score);

/* Whether the teacher has set or changed the mark. */
bool teacher_marks_is_overridden(TeacherMark teacher);

/* "set by the teacher, in place of 4" or "2 added by the teacher"; NULL if there is no override. */
char *teacher_marks_describe(TeacherMark teacher);

/* The teacher's comments on a task or WHOLE_ASSIGNMENT, one a line; NULL if there are none. */
char *teacher_marks_comments(const Student *student, int task);

/* All of a student's overrides, or all their comments, one a line; NULL if there are none. */
char *teacher_marks_join_overrides(const Assignment *assignment, const Student *student);
char *teacher_marks_join_comments(const Assignment *assignment, const Student *student);
