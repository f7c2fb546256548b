/* The lines of `grade --json`, one for each student. Each call returns a new reference. */
#pragma once

#include "grading/students/class_list.h"

#include <jansson.h>

/* Of type "match". `attempts` has, for each, an array of Pile by task. */
json_t *summary_json_matches(const ClassList *class_list, const Student *student,
                             const GPtrArray *attempts);

/* Of type "grade". */
json_t *summary_json_marks(const ClassList *class_list, const Student *student);
