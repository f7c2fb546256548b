/* Deciding whose work each sender of a download is: a student's, a group's, or nobody's known. */
#pragma once

#include "classroom/roll.h"

/* The groups of the sheet's own column, if this is group work, and otherwise none. */
StudentGroups *matching_groups_of_sheet(const Roll *roll);

/*
 * Adds a student for each row of the roster, and one for each sender who is not in it.
 */
void matching_add_students(Roll *roll);
