/* Which of the files that a task did not take may yet be the student's answer to it. */
#pragma once

#include "grading/answers/file_division.h"

/* For a task that has no source: all the files that could be the work. */
Bundle *leftover_files_find_work(const FileDivision *division, const TaskFiles *task_files);

/* For a task that has a source: the other programs that may be meant in its place. */
Bundle *leftover_files_find_alternatives(const FileDivision *division, const TaskFiles *task_files);
