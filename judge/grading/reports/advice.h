/* What the marks of a whole class suggest about the teacher's own problems. */
#pragma once

#include "grading/students/class_list.h"

/* Sentences for the teacher, which quote no test. The class must be marked. */
GPtrArray *advice_list(const ClassList *class_list);
