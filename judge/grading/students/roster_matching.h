/* Matches the download to the roster: gives each student the work that they are marked on. */
#pragma once

#include "grading/students/class_list.h"

/* Adds a student for each row of the roster, and one for each submitter who is not in it. */
void roster_matching_add_students(ClassList *class_list);
