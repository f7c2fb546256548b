/*
 * Grading a whole class into an output folder. The way through this folder:
 *
 *   who is in the class     assignment, download (with intake and label), roll
 *   one student             sorting files by problem, exam (judging), marks; marking does all three
 *   the class as a whole    resemblance (similar pairs), tables (CSV), summary (standard output),
 *                           advice
 *   the pages               pages and class_page fill web/ with values from view and listing
 *   the output folder       shelf, and time_limits for the derived ones that it keeps
 */
#pragma once

#include "classroom/exam.h"
#include "classroom/roll.h"
#include "engine/job.h"

#define GRADES_FILE "grades.csv"
#define GRADEBOOK_FILE "gradebook.csv"
#define CLASS_PAGE "index.html"
#define FEEDBACK_ZIP "feedback.zip"

/* Opens the output folder, as shelf_open does. */
Shelf *grade_open_shelf(const char *folder, GError **error);

/* Whether the download's platform takes feedback back as a zip. */
bool grade_makes_zip(const Roll *roll);

/*
 * Marks every student and writes every file. `examiner` must be prepared, and `starters` is of
 * Bundle. A student's own trouble is in their marks; this fails only if a file cannot be written
 * or a solver no longer passes.
 */
bool grade_class(Examiner *examiner, Roll *roll, const GPtrArray *starters, JobProgress *progress,
                 GError **error);
