/* gradebook.csv: the teacher's sheet, with the marks and comments filled in. */
#pragma once

#include "grading/students/class_list.h"

/* Fills in the class list's sheet, which it must have. Whoever has no mark keeps their cell. */
void gradebook_csv_fill(const ClassList *class_list);
