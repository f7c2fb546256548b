/* grades.csv: a row of marks for each student. */
#pragma once

#include "grading/students/class_list.h"

GBytes *grades_csv_make(const ClassList *class_list);
