/* The names of the students' pages. In one output folder, none ever passes to another student. */
#pragma once

#include "grading/students/class_list.h"

/* Sets each student's `page`, and reserves it in the class list's `previous`. */
void page_names_assign(const ClassList *class_list);
