/* What the path of a student's file says about the task that it answers. */
#pragma once

#include "grading/assignment/assignment.h"

/* Whether the file, or a folder that it is in, has the task's name or fits its `files`. */
bool answer_naming_is_for(const Task *task, const char *path);
bool answer_naming_is_for_any(const Assignment *assignment, const char *path);

/*
 * Whether the path has the task's name among other words, as "Copy of fuel.py" and fuel2.py have,
 * and no longer name of another task.
 */
bool answer_naming_suggests(const Assignment *assignment, const Task *task, const char *path);
bool answer_naming_suggests_any(const Assignment *assignment, const char *path);

/*
 * The folders, each with its slash, that are named for one task but hold `sources` for it and for
 * another that has none elsewhere, as fuel/ does with fuel.py and bank.py. The name of such a
 * folder says nothing.
 */
GStrv answer_naming_find_wrappers(const Assignment *assignment, const Bundle *sources);
