/* From the owners of a download's senders to the students, each with the work that they are marked
 * on. */
#pragma once

#include "grading/class_list.h"

/* Adds a student for each row of the roster, and one for each sender who is not in it. */
void matching_add_students(ClassList *roll);
