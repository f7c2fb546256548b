/* What the teacher should know of the marks before handing them out. */
#pragma once

#include "grading/class_list.h"

/* Adds to the warnings of a roll that is marked, and whose sheet is filled in. */
void mark_warnings_add(const ClassList *roll);
