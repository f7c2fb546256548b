/* One student from files to marks and a feedback page, on a worker. */
#pragma once

#include "classroom/exam.h"
#include "classroom/roll.h"

/*
 * Sets the student's marks and writes their page. Appends a line to `verdicts` for each attempt
 * that was judged. Fails only if the shelf does.
 */
bool marking_mark(Examiner *examiner, Crew *crew, const Roll *roll, Student *student,
                  GString *verdicts, GError **error);
