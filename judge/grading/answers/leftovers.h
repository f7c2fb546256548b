/* Which of the files that a task did not take may yet be the student's answer to it. */
#pragma once

#include "grading/answers/division.h"

/* For a task that has no source: all the files that could be the work. */
Bundle *leftovers_find_work(const Division *division, const Share *share);

/* For a task that has a source: the other programs that may be meant in its place. */
Bundle *leftovers_find_rivals(const Division *division, const Share *share);
