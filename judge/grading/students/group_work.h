/* Decides whether a sheet's column of groups means group work, or is there for another reason. */
#pragma once

#include "grading/students/class_list.h"

/*
 * Sets the class list's groups, perhaps to none, and tells the teacher what was decided. Fails with
 * JUDGE_ERROR_INPUT if the download's names could be those of students or of groups.
 */
bool group_work_detect(ClassList *class_list, GError **error);
