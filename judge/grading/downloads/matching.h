/* Matches the download to the roster: gives each student the work that they are marked on. */
#pragma once

#include "grading/class_list.h"

/* Adds a student for each row of the roster, and one for each submitter who is not in it. */
void matching_add_students(ClassList *roll);
