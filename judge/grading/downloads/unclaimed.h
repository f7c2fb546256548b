/* Work that is under no student of the roster, and whose marks it puts in doubt. */
#pragma once

#include "grading/class_list.h"

/*
 * Warns of all such work, and sets the students' `trouble` and `missing_trouble`, so that nobody
 * gets 0 while something might be theirs. The roll must have its deadlines and overrides.
 */
void unclaimed_raise_doubts(const ClassList *roll);
