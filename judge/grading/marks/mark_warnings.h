/* What the teacher should know of the marks before handing them out. */
#pragma once

#include "grading/students/class_list.h"

/* Adds to the class list's warnings. The class must be marked, and its sheet filled in. */
void mark_warnings_add(const ClassList *class_list);
