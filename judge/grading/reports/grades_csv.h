/* grades.csv: a row of marks for each student. */
#pragma once

#include "grading/class_list.h"

GBytes *tables_grades(const ClassList *roll);
