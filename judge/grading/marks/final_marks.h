/*
 * A student's status and total, from the mark for each task, the doubts about the student and the
 * teacher's overrides. Nothing here runs or reads anything.
 */
#pragma once

#include "grading/students/class_list.h"

/* Why a person must look at the chosen mark, unless an override settles it; NULL if nobody must. */
const char *final_marks_find_doubt(const ClassList *class_list, const Student *student,
                                   const Mark *chosen);

/* Applies those doubts and the overrides, and sets the student's status, total and lateness. */
void final_marks_compute(const ClassList *class_list, Student *student);

/* The names of the tasks that did not compile, with commas between; "" if there are none. */
char *final_marks_name_not_compiled(const Assignment *assignment, const Student *student);

/* Why the student needs a look, for the teacher; "" if they do not. */
char *final_marks_reason(const Assignment *assignment, const Student *student);
