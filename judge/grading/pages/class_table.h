/* The class page's table of students by tests, as values for web/students.html. */
#pragma once

#include "grading/students/class_list.h"

#include <jansson.h>

/* A new reference: the column headers, one for each task. */
json_t *class_table_tasks(const ClassList *class_list);

/* A new reference: the rows, in the order of the class list. */
json_t *class_table_students(const ClassList *class_list);
